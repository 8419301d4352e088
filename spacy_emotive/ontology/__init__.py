"""The EMOTIVE ontology: what its files state, and the lexicon that they compile to."""
