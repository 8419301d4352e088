"""Precision, recall, agreement and intervals."""
