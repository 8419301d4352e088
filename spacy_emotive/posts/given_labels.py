"""The labels that users give their posts."""

import itertools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from spacy_emotive.errors import EmotiveError

from . import columns
from .post import Post, column_names
from .tally import BrokenRecord, Tally

_SAMPLE_POSTS = 1000
_SEPARATOR = re.compile(r"[,;|\n]|(?<=['\"])\s+(?=['\"])")
_DIGITS = {"0": False, "0.0": False, "1": True, "1.0": True}
# An empty cell says that a post is neutral. These say that nobody labelled it.
_MISSING = columns.NO_VALUE - {""}
_MARKS = _DIGITS | {"": False, "none": False, "false": False, "no": False}
_MARKS |= {"true": True, "yes": True, "x": True}
# Columns of an export that may happen to hold only 0 and 1.
_NOT_A_LABEL = re.compile(
    r"|.*count|id|idstr|(tweet|post|user|rater)id|index|unnamed0|likes|replies|retweets|retweeted"
    r"|isretweet|isrepost|favou?rited|truncated|verified|fold|split"
)


def with_labels(posts: Iterator[Post], given: str | None, tally: Tally) -> Iterator[Post]:
    """Fill in the labels of one file's posts, from one column or from a 0/1 column for each."""
    sample = list(itertools.islice(posts, _SAMPLE_POSTS))
    if not sample:
        return
    file = sample[0].file
    every = column_names(sample)
    # To be scored against its own predictions is no test, so those count only if named.
    predicted = set() if given else _predicted(every)
    names = [name for name in every if name not in predicted]
    column = columns.choose(names, columns.LABELS, given, role="label", file=file)
    if given and not column and any(post.get(given) is not None for post in sample):
        column = given
    flags = [] if column else _flag_columns(sample, names, given)
    if not column and not flags:
        error = columns.missing(every, given, role="label", file=file)
        ours = (
            " The emotions that `emotive tag` wrote are not taken for labels." if predicted else ""
        )
        raise EmotiveError(f"{error}{ours}")
    tally.add_columns(file, "labels", column, *flags)
    for post in itertools.chain(sample, posts):
        try:
            post.labels = _from_column(post, column) if column else _from_flags(post, flags)
        except BrokenRecord as fault:
            tally.add_broken(file, post.line, fault)
            continue
        if post.labels is None:
            tally.unlabelled += 1
        else:
            yield post


def _predicted(names: list[str]) -> set[str]:
    """The columns that are our own results. Where a name was taken, ours has a prefix."""
    variants = defaultdict(list)
    for name in sorted(names, key=len):
        variants[re.sub("^(emotive_)+", "", name)].append(name)
    scored = [
        name for name in variants if name.startswith("score_") and f"is_{name[6:]}" in variants
    ]
    signs = scored or [
        name for name in ("cues", "feelings") if {name, "emotions"} <= variants.keys()
    ]
    # A file may have been tagged more than once.
    runs = min((len(variants[name]) for name in signs), default=0)
    ours = ["emotion", "emotions", "other_language", *scored]
    ours += [f"{kind}_{name[6:]}" for name in scored for kind in ("is", "strength")]
    return {column for name in ours for column in variants[name][-runs:]} if runs else set()


def _flag_columns(sample: list[Post], names: list[str], given: str | None) -> list[str]:
    if given:
        file = sample[0].file
        found = [columns.choose(names, (), n, role="label", file=file) for n in given.split(",")]
        return list(filter(None, found)) if all(found) else []
    flags = [
        name
        for name in names
        if not _NOT_A_LABEL.fullmatch(columns.plain_name(name)) and _holds_flags(sample, name)
    ]
    return flags if len(flags) > 1 else []


def _holds_flags(sample: list[Post], name: str) -> bool:
    """Mostly 0 or 1: a stray value is then reported, and does not cost the whole column."""
    marks = [mark for post in sample if (mark := _mark(post, name)) not in {"", "none", *_MISSING}]
    return sum(mark in _DIGITS for mark in marks) > 0.8 * len(marks)


def _mark(post: Post, name: str) -> str:
    return str(post.fields.get(name)).strip().lower()


def _from_flags(post: Post, flags: list[str]) -> list[str] | None:
    if all(post.fields.get(name) is None for name in flags):
        return None
    for name in flags:
        if _mark(post, name) in _MISSING:
            return None
        if _mark(post, name) not in _MARKS:
            raise BrokenRecord(f"{name!r} should be 0 or 1, not {_mark(post, name)[:60]!r}")
    return [name for name in flags if _MARKS[_mark(post, name)]]


def _from_column(post: Post, column: str) -> list[str] | None:
    value = post.get(column)
    if value is None and column not in post.fields:
        raise BrokenRecord(f"the record has no {column!r}; a neutral post needs an empty one")
    if value is None:
        return None
    if isinstance(value, dict):
        return _from_flags(Post("", value, post.file, post.line), list(value)) if value else []
    items = value if isinstance(value, list) else _SEPARATOR.split(_spelling(value))
    labels = dict.fromkeys(filter(None, map(_name, items)))
    known = [label for label in labels if label.lower() not in _MISSING]
    return None if labels and not known else known


def _name(item: Any) -> str:
    name = _spelling(item).strip("[]'\" ")
    # A full stop that closes a cell is no part of the name, but that of "U.S." is.
    return name if name == "." or "." in name[:-1] else name.removesuffix(".")


def _spelling(value: Any) -> str:
    return "null" if value is None else unicodedata.normalize("NFKC", str(value)).strip()
