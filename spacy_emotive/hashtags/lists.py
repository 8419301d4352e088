"""Lists of emotion hashtags, as `bootstrap` learns them and people edit them."""

import csv
import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from spacy_emotive import data
from spacy_emotive.errors import EmotiveError
from spacy_emotive.text.normal import plain_letters
from spacy_emotive.text.tokenizer import HASHTAG
from spacy_emotive.util.atomic import PathLike
from spacy_emotive.util.faults import Faults
from spacy_emotive.util.label_names import plain_label
from spacy_emotive.util.wording import suggestion

if TYPE_CHECKING:
    from spacy_emotive.posts.small_tables import Row

COLUMNS = ("hashtag", "emotion", "score", "round", "posts", "reason")


class Listed(NamedTuple):
    """A hashtag's place on a list. Seeds, and what a person adds, have round 0."""

    emotion: str
    score: float = 1.0
    round: int = 0
    posts: int = 0
    reason: str = ""


# By hashtag, in its normal form and with its "#", in the order of learning.
HashtagLists = dict[str, Listed]


@cache
def bundled_lists() -> HashtagLists:
    with data.HASHTAG_LISTS.open(encoding="utf-8-sig", newline="") as file:
        return {row["hashtag"]: _listed(row["emotion"], row) for row in csv.DictReader(file)}


def with_hash(text: str) -> str:
    """A text spelled as lists hold hashtags, whether or not it was typed with its "#"."""
    return "#" + plain_letters(text).lower().removeprefix("#")


def normal_hashtag(text: str) -> str:
    """A hashtag as lists hold it. Raises if the text is not one hashtag."""
    hashtag = with_hash(text)
    if len(text.split()) > 1 or not re.fullmatch(HASHTAG, hashtag):
        raise EmotiveError("it is not one hashtag")
    return hashtag


def read_lists(path: PathLike, emotion_names: Mapping[str, str]) -> HashtagLists:
    """Read a table of hashtags and emotions. An emotion not in `emotion_names` is a new class."""
    lists: HashtagLists = {}
    for _, hashtag, listed in read_list_rows(path, emotion_names):
        lists.setdefault(hashtag, listed)
    if not lists:
        raise EmotiveError(f"{path}: it lists no hashtag.")
    return lists


def read_list_rows(
    path: PathLike, emotion_names: Mapping[str, str]
) -> list[tuple["Row", str, Listed]]:
    from spacy_emotive.posts import read_table

    required = {"hashtag": ["hashtags", "tag", "seed"], "emotion": ["label", "class"]}
    faults = Faults(str(path))
    rows = []
    emotions: dict[str, str] = {}
    for row in read_table(path, required, COLUMNS[2:]):
        with faults.about(f"line {row.line}, {row.cells['hashtag']!r}"):
            listed = _listed(_class_name(row.cells["emotion"], emotion_names), row.cells)
            hashtag = normal_hashtag(row.cells["hashtag"])
            if (first := emotions.setdefault(hashtag, listed.emotion)) != listed.emotion:
                raise EmotiveError(f"it is listed under both {first} and {listed.emotion}")
            rows.append((row, hashtag, listed))
    faults.raise_any()
    return rows


def write_lists(lists: HashtagLists, path: PathLike) -> None:
    from spacy_emotive.posts import write_table

    write_table(path, COLUMNS, [(hashtag, *listed) for hashtag, listed in lists.items()])


def _class_name(name: str, emotion_names: Mapping[str, str]) -> str:
    if not name:
        raise EmotiveError("it has no emotion")
    label = plain_label(unicodedata.normalize("NFKC", name).rstrip("."))
    if label not in emotion_names and (hint := suggestion(label, set(emotion_names.values()))):
        raise EmotiveError(f"{name!r} is no emotion{hint}")
    return emotion_names.get(label, label)


def _listed(emotion: str, cells: Mapping[str, str]) -> Listed:
    try:
        # A spreadsheet may have saved the score with a decimal comma.
        score = float(cells["score"].replace(",", ".") or 1)
        return Listed(
            emotion, score, _count(cells["round"]), _count(cells["posts"]), cells.get("reason", "")
        )
    except ValueError:
        raise EmotiveError("its score, round or number of posts is not a number") from None


def _count(cell: str) -> int:
    return int(re.sub(r"\.0+$|[,.\s]", "", cell) or 0)
