"""The candidates that fell short, as a table in which a person accepts or refuses them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from spacy_emotive.errors import EmotiveError
from spacy_emotive.hashtags.lists import HashtagLists, read_list_rows
from spacy_emotive.posts import write_table
from spacy_emotive.util.faults import Faults

NEAR_MISS_FILE = "near_misses.csv"
ACCEPT = "accept"
_YES, _NO = ("yes", "y", "x", "1", "true", "✓"), ("no", "n", "0", "false")


@dataclass(frozen=True)
class Review:
    """A person's decisions. `has_notes`: the table holds more of theirs, in other columns."""

    accepted: HashtagLists = field(default_factory=dict)
    refused: HashtagLists = field(default_factory=dict)
    has_notes: bool = False

    @property
    def verdicts(self) -> set[tuple[str, str, bool]]:
        return {
            (hashtag, item.emotion, is_accepted)
            for is_accepted, lists in [(True, self.accepted), (False, self.refused)]
            for hashtag, item in lists.items()
        }


def read_review(file: Path, emotion_names: Mapping[str, str]) -> Review:
    """A table with no `accept` column accepts all its rows."""
    faults = Faults(str(file))
    marked: dict[bool, HashtagLists] = {True: {}, False: {}}
    has_notes = False
    for row, hashtag, item in read_list_rows(file, emotion_names):
        others = {name.strip().lower(): cell for name, cell in row.others.items()}
        is_misnamed = ACCEPT not in others and any(x.lower() in _YES + _NO for x in others.values())
        mark = others.pop(ACCEPT, _YES[0]).lower()
        has_notes |= any(others.values())
        with faults.about(f"line {row.line}, {hashtag!r}"):
            if is_misnamed:
                raise EmotiveError(f"its yes or no is in a column that is not named {ACCEPT}")
            if mark in _YES + _NO:
                marked[mark in _YES][hashtag] = item
            elif mark:
                raise EmotiveError(f"its {ACCEPT} is {mark!r}, not yes, no or empty")
            if hashtag in marked[True] and hashtag in marked[False]:
                raise EmotiveError("it is both accepted and refused")
    faults.raise_any()
    return Review(marked[True], marked[False], has_notes)


def write_review(review: Review, near_misses: HashtagLists, file: Path) -> None:
    """The earlier decisions stay in the table, so that it can be given to every later run."""
    groups = {"": near_misses, _YES[0]: review.accepted, _NO[0]: review.refused}
    rows = [
        (mark, hashtag, item.emotion, item.score, item.posts, item.reason)
        for mark, lists in groups.items()
        for hashtag, item in lists.items()
    ]
    write_table(file, [ACCEPT, "hashtag", "emotion", "score", "posts", "reason"], rows)
