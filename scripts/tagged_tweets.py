"""The ARK tweets, as they were tagged and as other tokenizers would cut them."""

from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

from spacy_emotive.errors import EmotiveError
from spacy_emotive.text.hashtag_splitter import without_apostrophes

Tagged = list[tuple[str, str]]

# The tags for two words in one, and the tags of those words. ARK files a lone "'s" under G.
_COMPOUND_TAGS = {"L": "OV", "M": "^V", "Y": "XV", "S": "NG", "Z": "^G"}
_CLITIC_TAGS = {"nt": "R", "not": "R", "na": "P", "ta": "P"}


def read_tagged(path: Path) -> list[Tagged]:
    """Read lines of a word, a tab and a tag, with a blank line between sentences."""
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeError) as error:
        raise EmotiveError(f"Cannot read {path}: {error}") from error
    sentences: list[Tagged] = [[]]
    for number, line in enumerate(lines, 1):
        match line.rstrip().split("\t"):
            case [word, tag]:
                sentences[-1].append((word, tag))
            case [""]:
                sentences.append([])
            case _:
                raise EmotiveError(f"{path}, line {number}: expected a word, a tab and a tag.")
    if not any(sentences):
        raise EmotiveError(f"{path} holds no tagged words.")
    return list(filter(None, sentences))


def retokenize(sentences: list[Tagged], cut: Callable[[str], list[str]]) -> list[Tagged]:
    """Cut each word further, and share out its tag: "I'm" L becomes "I" O and "'m" V."""
    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for word, tag in sentence:
            seen[word.lower()][tag] += 1
    return [
        [pair for word, tag in sentence for pair in _tag_parts(cut(word), tag, seen)]
        for sentence in sentences
    ]


def _tag_parts(parts: list[str], tag: str, seen: dict[str, Counter[str]]) -> Tagged:
    if len(parts) < 2:
        return [(part, tag) for part in parts]
    if len(parts) == 2 and tag in _COMPOUND_TAGS:
        head, clitic = parts
        head_tag, clitic_tag = tuple(_COMPOUND_TAGS[tag])
        # L also covers "mom's" and "where's", and "let's", whose verb comes first.
        if tag == "L" and "O" not in (alone := seen[head.lower()]):
            head_tag = max(alone, key=alone.__getitem__, default="N")
        return [(head, head_tag), (clitic, "O" if head.lower() == "let" else clitic_tag)]
    return [(part, _part_tag(part, tag)) for part in parts]


def _part_tag(part: str, tag: str) -> str:
    if part == "#":
        return "#"
    if tag == "V" and (clitic_tag := _CLITIC_TAGS.get(without_apostrophes(part.lower()))):
        return clitic_tag
    return tag if tag in "EGU~" or any(map(str.isalnum, part)) else ","
