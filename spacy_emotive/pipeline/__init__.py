"""The spaCy adapters: factories, components, the tokenizer, extensions and scorers."""
