"""Parts of speech for tweets."""
