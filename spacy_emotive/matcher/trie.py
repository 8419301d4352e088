"""Phrases as nested hash tables, one level a word."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from spacy_emotive.ontology.entries import Entry
from spacy_emotive.ontology.lexicon import Forms

# A node maps a word to the next node, and SENSES to the entries whose phrase ends there.
Node = dict[str | None, Any]
SENSES = None


class Sense(NamedTuple):
    entry: Entry
    follows: frozenset[str]
    unless: frozenset[str]


def build_trie(entries: Iterable[tuple[Entry, Forms]], backwards: bool = False) -> Node:
    """A trie in which each phrase lists its senses in the order in which to try them.

    Listed forms come before generated ones. Within each, a user's entry comes first, then
    one with a condition, then a blocker, then a sure term.
    """
    senses = [
        (Sense(entry, frozenset(forms.follows), frozenset(forms.unless)), forms)
        for entry, forms in sorted(entries, key=_precedence)
    ]
    root: Node = {}
    step = -1 if backwards else 1
    for tier in ("listed", "generated"):
        for sense, forms in senses:
            # Most nodes are leaves, so an entry's phrases share one, which is copied on change.
            leaf: Node = {SENSES: (sense,)}
            for phrase in getattr(forms, tier):
                node = root
                *path, last = phrase.split(" ")[::step]
                for word in path:
                    child = node.get(word)
                    if child is None:
                        child = node[word] = {}
                    elif len(child) == 1 and SENSES in child:
                        child = node[word] = dict(child)
                    node = child
                if (old := node.setdefault(last, leaf)) is not leaf:
                    node[last] = old | {SENSES: (*old.get(SENSES, ()), sense)}
    return root


def _precedence(item: tuple[Entry, Forms]) -> tuple[bool, ...]:
    entry = item[0]
    has_condition = entry.follows or entry.parts_of_speech
    return not entry.custom, not has_condition, bool(entry.emotion), entry.optional


def longest(root: Node, words: Sequence[str], index: int, step: int) -> tuple[Sense | None, int]:
    """The first sense of the longest phrase that runs from `index` in a direction, and its length.

    The walk needs no bound: every text ends in a word that is in no trie.
    """
    sense, length, walked = None, 0, 0
    node = root.get(words[index])
    while node is not None:
        walked += 1
        if SENSES in node and not node[SENSES][0].entry.removed:
            sense, length = node[SENSES][0], walked
        node = node.get(words[index + walked * step])
    return sense, length


def comes_after(phrases: frozenset[str], words: Sequence[str], index: int) -> bool:
    """Whether one of the phrases, of up to three words, ends just before `index`."""
    one = words[index - 1]
    if one in phrases or not one:
        return one != ""
    two = f"{words[index - 2]} {one}"
    return two in phrases or f"{words[index - 3]} {two}" in phrases
