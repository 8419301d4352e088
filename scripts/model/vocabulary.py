"""The context model's words and their pieces: the encoder's own, and some that we add."""

import unicodedata
from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from spacy_emotive.classifiers.pieces import PieceTable
from spacy_emotive.text.words import MENTION_WORD, URL_WORD

MOST_PIECES = 5
# The commonest words of several pieces, such as "lol" and ":)", get one of their own.
OWN_PIECES = 500
_UNREAD = (URL_WORD, "\n")


class PieceVocabulary(NamedTuple):
    """`meanings` has, for each piece, the encoder's pieces whose mean vector it starts from."""

    words: list[str]
    table: PieceTable
    meanings: list[list[int]]


def build_vocabulary(
    counts: Mapping[str, int], tokenizer: Tokenizer, hidden: Collection[str]
) -> PieceVocabulary:
    """Hiding a word renumbers no piece, so a trained network stays valid."""
    tokenizer.no_padding()

    def encode(text: str) -> list[int]:
        return tokenizer.encode(text, add_special_tokens=False).ids

    meanings: list[list[int]] = []
    numbers: dict[tuple[str, int | str], int] = {}

    def piece(key: tuple[str, int | str], meaning: list[int]) -> int:
        if key not in numbers:
            numbers[key] = len(meanings)
            meanings.append(meaning)
        return numbers[key]

    unseen = piece(("word", ""), encode("someone something he john"))
    # The encoder knows no emoji, so each starts from its name.
    pieces_of = {
        emoji: [piece(("word", emoji), encode(unicodedata.name(emoji).lower()))]
        for emoji in _all_emoji()
    }
    pieces_of |= {word: [] for word in _UNREAD}
    pieces_of[MENTION_WORD] = [piece(("word", MENTION_WORD), encode("@ you"))]
    unknown, own_pieces = tokenizer.token_to_id("[UNK]"), 0
    for word in sorted(counts.keys() - pieces_of.keys(), key=lambda word: (-counts[word], word)):
        ids = encode(word)
        if word[0] in pieces_of and not word[0].isascii():  # emoji that are joined into one
            pieces_of[word] = [n for part in word for n in pieces_of.get(part, ())][:MOST_PIECES]
        elif not ids or unknown in ids:
            continue
        elif len(ids) > 1 and own_pieces < OWN_PIECES:
            own_pieces += 1
            pieces_of[word] = [piece(("word", word), ids)]
        else:
            pieces_of[word] = [piece(("encoder", n), [n]) for n in ids[:MOST_PIECES]]

    pieces_of = {word: ids for word, ids in pieces_of.items() if word not in hidden}
    by_row = [[unseen], [], *pieces_of.values()]
    ids_in_order = np.array([n for ids in by_row for n in ids], np.int32)
    edges = np.cumsum([0, *map(len, by_row)], dtype=np.int32)
    return PieceVocabulary(list(pieces_of), PieceTable(ids_in_order, edges), meanings)


def _all_emoji() -> list[str]:
    """Less the letters that flags are made of."""
    codes = [*range(0x2600, 0x27C0), *range(0x1F300, 0x1FB00)]
    return [chr(code) for code in codes if unicodedata.category(chr(code)) == "So"]
