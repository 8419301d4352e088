"""Picks records by their fields, as `--where split=test` asks."""

import unicodedata
from collections.abc import Iterable, Mapping

from spacy_emotive.errors import EmotiveError
from spacy_emotive.posts import Post, columns
from spacy_emotive.posts.post import column_names

# By field, the values that it may have.
Conditions = Mapping[str, set[str]]


def parse_conditions(texts: Iterable[str]) -> Conditions:
    conditions: dict[str, set[str]] = {}
    for text in texts:
        field, equals, value = text.partition("=")
        if not equals or not field.strip() or field.endswith(("!", "<", ">")):
            raise EmotiveError(f"--where takes FIELD=VALUE, such as split=test, not {text!r}.")
        conditions.setdefault(field.strip(), set()).update(_spellings(value))
    return conditions


def select(posts: list[Post], conditions: Conditions) -> list[Post]:
    """The posts that meet the condition on every field. It is an error if there are none."""
    for field, wanted in conditions.items():
        values = [post.get(field) for post in posts]
        if all(value is None for value in values):
            raise EmotiveError(
                f"--where: no record has a value for {field!r}. "
                f"The columns are {columns.listed(column_names(posts))}."
            )
        posts = [post for post, x in zip(posts, values, strict=True) if wanted & _spellings(x)]
        if not posts:
            seen = sorted(set().union(*map(_spellings, values)))
            raise EmotiveError(
                f"--where: no record is left in which {field!r} is "
                f"{' or '.join(map(repr, sorted(wanted)))}. Its values are {columns.listed(seen)}."
            )
    return posts


def plain_value(value: object) -> str:
    """A value without the differences that typing and saving bring."""
    text = unicodedata.normalize("NFKC", str(value)).strip().lower()
    # pandas writes 1 as 1.0 in a column that has a gap, and people end a word with a full stop.
    return text.removesuffix(".0").removesuffix(".")


def _spellings(value: object) -> set[str]:
    items = value if isinstance(value, list) else ["" if value is None else value]
    return set(map(plain_value, items))
