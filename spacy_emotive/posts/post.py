"""One post, whatever file it came from."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

import msgspec

from .paths import look_up


class Post(msgspec.Struct, gc=False):
    """A post and the record that held it.

    text: the fullest text in the record, mended if it was garbled; "" where there is none.
    garbled_text: the text before it was mended, or None if it needed no mending.
    fields: the record as read. A table's cells are strings.
    line: where the record starts; the row, in Excel and Parquet.
    langs: the language codes that the record states, without regions.
    id: None also for one that a spreadsheet has rounded, which other posts may share.
    raw_time, raw_clock: the time as the record spells it; the time of day, if that stands apart.
    platform: such as "twitter" or "reddit", for a record in that platform's own shape.
    """

    text: str
    fields: dict[str, Any]
    file: str
    line: int
    is_json: bool = True
    is_repost: bool = False
    id: str | None = None
    langs: tuple[str, ...] = ()
    raw_time: Any = None
    platform: str | None = None
    time: datetime | None = None
    labels: list[str] | None = None
    raw_clock: Any = None
    garbled_text: str | None = None

    @property
    def lang(self) -> str | None:
        return self.langs[0] if self.langs else None

    def in_other_language(self, lang: str | None) -> bool:
        """Whether the post states its languages, and `lang`, if known, is not among them."""
        return bool(lang and self.langs) and lang not in self.langs

    def get(self, column: str) -> Any:
        """The field of this name in any case, or at a path such as "user.name"; else None."""
        return look_up(self.fields, column)


def column_names(posts: Iterable[Post]) -> list[str]:
    return list(dict.fromkeys(name for post in posts for name in post.fields))
