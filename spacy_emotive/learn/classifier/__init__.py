"""Builds the bundled classifier. Run it with `python -m spacy_emotive.learn.classifier`."""
