"""Turns a batch of strings into analyses, by a model that is plain data. It needs no spaCy."""
