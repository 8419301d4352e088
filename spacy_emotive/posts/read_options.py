"""What a user can say about how posts are to be read."""

from dataclasses import dataclass
from datetime import UTC, tzinfo
from enum import StrEnum


class InputFormat(StrEnum):
    TEXT = "text"
    CSV = "csv"
    JSON = "json"


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """Settings of a PostReader. What is None is worked out from each file.

    times: fill `Post.time`.
    labels: fill `Post.labels`. A file without labels is then an error.
    label_column: one column of labels, or several 0/1 columns with commas between their names.
    day_first: whether 01/02/2024 is in February.
    timezone: the zone of times that state none.
    """

    times: bool = False
    labels: bool = False
    text_column: str | None = None
    time_column: str | None = None
    label_column: str | None = None
    day_first: bool | None = None
    timezone: tzinfo = UTC
    encoding: str | None = None
    input_format: InputFormat | None = None
    sheet: str | None = None
