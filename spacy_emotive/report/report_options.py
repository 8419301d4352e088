"""What a user can ask of a report."""

from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from typing import NamedTuple

from spacy_emotive.census import Scope, parse_moment
from spacy_emotive.errors import EmotiveError
from spacy_emotive.util.atomic import PathLike

from .steps import Step


class Mark(NamedTuple):
    """An event to draw on the timeline."""

    time: datetime
    label: str

    @classmethod
    def parse(cls, text: str, zone: tzinfo) -> "Mark":
        time, _, label = text.partition("=")
        moment = parse_moment(time, zone, "--mark") if label.strip() else None
        if not moment:
            raise EmotiveError(f"--mark {text!r} is not TIME=LABEL, as in '2024-03-31 18:30=Vote'.")
        return cls(moment, " ".join(label.split()))


@dataclass(frozen=True, kw_only=True)
class ReportOptions(Scope):
    """Which posts count, as in `Scope`, and how they are shown.

    every: the timeline's step; by default, one that fits the posts.
    by: the column, or path in a record, that names each post's group.
    emotions: those to show; by default, all. The choice changes no figure.
    coded: sheets from `draw_sample` that people have filled, by which the shares are corrected.
    examples: the most posts in the sample behind a number. With 0, the report quotes no post,
        and shows no word that only a few people wrote.
    model_name: what the report calls the model.
    """

    title: str | None = None
    every: Step | None = None
    timezone: tzinfo = UTC
    by: str | None = None
    emotions: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    coded: tuple[PathLike, ...] = ()
    examples: int = 50
    model_name: str = "bundled"
