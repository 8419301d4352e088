"""Tokens, normal forms, hashtag splitting and parts of speech. Nothing here knows an emotion."""
