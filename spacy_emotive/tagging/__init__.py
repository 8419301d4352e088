"""The work of `emotive tag`: every record of some files, with its emotions added."""

from spacy_emotive.tagging.outputs import OutputFormat
from spacy_emotive.tagging.run import tag_posts

__all__ = ["OutputFormat", "tag_posts"]
