"""The work of `emotive tag`: every record of some files, with its emotions added."""

from .batches import tag_posts
from .destination import OutputFormat

__all__ = ["OutputFormat", "tag_posts"]
