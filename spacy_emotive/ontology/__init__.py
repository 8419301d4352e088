"""The EMOTIVE ontology: its entries, their sources, and the matcher that finds them in text."""
