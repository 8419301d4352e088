"""What a user can ask of a report."""

from dataclasses import dataclass
from datetime import UTC, tzinfo

from spacy_emotive.census import Scope

from .steps import Step


@dataclass(frozen=True, kw_only=True)
class ReportOptions(Scope):
    """Which posts count, as in `Scope`, and how they are shown.

    every: the timeline's step; by default, one that fits the posts.
    by: the column, or path in a record, that names each post's group.
    examples: posts to show for each emotion. With 0, the report quotes no post.
    model_name: what the report calls the model.
    """

    title: str | None = None
    every: Step | None = None
    timezone: tzinfo = UTC
    by: str | None = None
    examples: int = 8
    model_name: str = "bundled"
