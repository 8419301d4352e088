"""Hashtags that are never to be learned."""

import re
from dataclasses import dataclass
from fnmatch import translate
from functools import cached_property
from pathlib import Path

from spacy_emotive.hashtags.lists import normal_hashtag, with_hash
from spacy_emotive.posts import read_table
from spacy_emotive.util.faults import Faults


@dataclass(frozen=True)
class Exclusions:
    """Tells whether a hashtag is barred from the lists.

    patterns: hashtags, in which * stands for any letters.
    sarcasm: those of them that mark a whole post as not meant.
    """

    patterns: tuple[str, ...] = ()
    sarcasm: tuple[str, ...] = ()

    def __contains__(self, hashtag: str) -> bool:
        return hashtag in self._exact or bool(self._wildcards.match(hashtag))

    def __or__(self, other: "Exclusions") -> "Exclusions":
        return Exclusions(self.patterns + other.patterns, self.sarcasm + other.sarcasm)

    @cached_property
    def _exact(self) -> frozenset[str]:
        return frozenset(self.patterns)

    @cached_property
    def _wildcards(self) -> re.Pattern[str]:
        return re.compile("|".join(translate(x) for x in self.patterns if "*" in x) or "(?!)")


def read_exclusions(file: Path) -> Exclusions:
    faults = Faults(str(file))
    reasons = {}
    for row in read_table(file, {"hashtag": ["hashtags", "tag"]}, ["reason"]):
        text = row.cells["hashtag"]
        with faults.about(f"line {row.line}, {text!r}"):
            normal_hashtag(text.replace("*", "a"))
            reasons[with_hash(text)] = row.cells["reason"].lower()
    faults.raise_any()
    return Exclusions(tuple(reasons), tuple(x for x, why in reasons.items() if why == "sarcasm"))
