"""The posts behind the numbers: a random sample for each, within the size of a page."""

import re
from dataclasses import dataclass
from datetime import datetime, tzinfo
from enum import IntEnum
from math import ceil
from typing import NamedTuple

import numpy as np

from spacy_emotive.engine.markup import mark_up
from spacy_emotive.engine.results import Cue, Feeling

from .counting import Corpus
from .stats import Array

MAX_CHARACTERS = 600
_CHARACTERS_BEFORE_EVIDENCE = 150
# What a post takes in the page beside its text, and what it takes to list it in a sample.
_POST_BYTES, _EMOTION_BYTES, _MARK_BYTES, _LISTING_BYTES = 130, 90, 70, 5
_SHRINKING = (1, 1 / 2, 1 / 5, 1 / 10, 1 / 25, 0)
# Posts often come with "&" as "&amp;". Passed on as an entity, it is still only text.
_ESCAPED_ENTITY = re.compile(r"&amp;(?:amp;)*(?=#?\w{1,8};)")


class Room(IntEnum):
    """How many bytes the page's posts may take, once the samples of this rank are among them."""

    SHARES = 1_000_000
    JUMPS = 1_600_000
    DETAILS = 2_600_000
    STEPS = 3_000_000


@dataclass
class Sample:
    """Some of `total` posts, drawn at random. `posts` are keys of `Report.quotes`."""

    total: int
    posts: list[int]


class Quote(NamedTuple):
    """A post. `html` is its text, escaped, with its evidence marked."""

    html: str
    scores: dict[str, float]
    time: datetime | None
    group: str


class Sampler:
    """Draws samples, and at the end cuts them to fit. The census is in a random order already."""

    def __init__(self, corpus: Corpus, size: int, colors: dict[str, str], zone: tzinfo) -> None:
        self._corpus = corpus
        self._size = size
        self._colors = colors
        self._zone = zone
        self._samples: dict[Room, list[Sample]] = {room: [] for room in Room}
        self._chosen: set[int] = set()
        self._bytes: dict[int, int] = {}

    def draw(self, posts: Array, room: Room = Room.DETAILS) -> Sample:
        """`posts` are numbers, in the order of the census."""
        self._samples[room].append(sample := Sample(len(posts), posts[: self._size].tolist()))
        return sample

    def keep(self, posts: list[int]) -> list[int]:
        """Quote these too, as far as the user wants any post quoted."""
        self._chosen.update(posts[: self._size])
        return posts[: self._size]

    def finish(self) -> dict[int, Quote]:
        used = sum(map(self._size_of, self._chosen))
        for room, samples in self._samples.items():
            for part in _SHRINKING:
                size = ceil(part * self._size)
                if (needed := self._needed(samples, size, max(room - used, 0))) is not None:
                    used += needed
                    break
            for sample in samples:
                del sample.posts[size:]
                self._chosen.update(sample.posts)
        return {post: self._quote(post) for post in sorted(self._chosen)}

    def _needed(self, samples: list[Sample], size: int, limit: int) -> int | None:
        """The bytes that samples of this size would add, or None if that is over the limit."""
        listed = [post for sample in samples for post in sample.posts[:size]]
        needed = _LISTING_BYTES * len(listed)
        for post in set(listed) - self._chosen:
            if (needed := needed + self._size_of(post)) > limit:
                return None
        return needed

    def _size_of(self, post: int) -> int:
        if post not in self._bytes:
            quote = self._quote(post)
            text, tags = re.subn("<[^>]*>", "", quote.html)
            extras = _POST_BYTES + _EMOTION_BYTES * len(quote.scores) + _MARK_BYTES * tags // 3
            self._bytes[post] = len((text + quote.group[:40]).encode(errors="replace")) + extras
        return self._bytes[post]

    def _quote(self, post: int) -> Quote:
        census, (feelings, negated) = self._corpus.census, self._corpus.marks_of(post)
        time = census.times[post]
        return Quote(
            html=_excerpt(census.text(post), feelings, negated, self._colors),
            scores={feeling.emotion: feeling.score for feeling in feelings},
            time=None if np.isnan(time) else datetime.fromtimestamp(time, self._zone),
            group=census.group_names[census.groups[post]],
        )


def _excerpt(text: str, feelings: list[Feeling], cues: list[Cue], colors: dict[str, str]) -> str:
    """The marked-up post. Of a long one, the parts around each emotion's first evidence."""
    firsts = {feeling.emotion: feeling.evidence[0] for feeling in reversed(feelings)}
    marked = sorted((mark.start_char, mark.end_char) for mark in [*firsts.values()] or cues[:1])
    parts: list[list[int]] = []
    if len(text) > MAX_CHARACTERS and marked:
        length = MAX_CHARACTERS // len(marked)
        for start, _ in marked:
            start = max(0, start - min(_CHARACTERS_BEFORE_EVIDENCE, length // 2))
            if parts and start <= parts[-1][1]:
                parts[-1][1] = start + length
            else:
                parts.append([start, start + length])
    parts = parts or [[0, MAX_CHARACTERS]]
    html = " … ".join(mark_up(text, cues, colors, *part, feelings=feelings) for part in parts)
    return (
        "…" * (parts[0][0] > 0) + _ESCAPED_ENTITY.sub("&", html) + "…" * (parts[-1][1] < len(text))
    )
