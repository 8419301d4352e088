"""Finds an ontology's terms in a stream of words, and attaches their modifiers."""
