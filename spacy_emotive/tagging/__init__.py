"""The work of `emotive tag`: every record of some files, with its emotions added."""

from .outputs import OutputFormat
from .run import tag_posts

__all__ = ["OutputFormat", "tag_posts"]
