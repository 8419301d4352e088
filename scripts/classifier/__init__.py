"""Builds the bundled classifier. Run it with `python -m scripts.classifier`."""
