"""Builds the context model and the fast model. Run it as `python -m scripts.model`."""
