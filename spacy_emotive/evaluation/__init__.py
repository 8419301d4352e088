"""Measures a model on labelled posts, and lays the figures out as the papers do."""
