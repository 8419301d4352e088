"""Counts the words of posts, for splitting hashtags and for undoing stretched spellings."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import islice, pairwise
from math import log
from pathlib import Path

import typer

from spacy_emotive.errors import EmotiveError
from spacy_emotive.posts import PostReader
from spacy_emotive.text.hashtag_splitter import STRETCH, split_at_hints, without_apostrophes
from spacy_emotive.text.word_counts import JOINER, write_word_counts
from spacy_emotive.util.atomic import refuse_to_replace_input

from .builder import Output, PostFiles, run_builder

MIN_POSTS = 5
MAX_LETTERS = 20
MAX_PHRASES = 5000
MIN_MUTUAL_INFORMATION = 1.5
# A word that is this much rarer than the same letters with a space is that phrase, mistyped.
PHRASE_TO_WORD_RATIO = 4
# The share of the uses of a phrase in which people leave out the space ("loveyou").
GLUED_SHARE = 0.03
# "soo" is a stretched spelling because "sooo" is about as common; "tooo" is far rarer than "too".
STRETCHED_SHARE = 0.15
# So is "happyy", this much rarer than "happy". Short words prove nothing: "inn", "bee", "hiss".
DOUBLED_END_RATIO = 100

_ADDRESS_OR_ENTITY = re.compile(
    r"(?:https?:|www\.|@)\S*|(?<!\S)\S*\.(?:com?|ly|org|net)\b\S*|&\w+;"
)
_HASHTAG = re.compile(r"#(\w+)")
_WORD = re.compile(r"\b[a-z]+\b")
_DOUBLE = re.compile(r"(.)\1")


def build_word_counts(texts: Iterable[str], path: Path, min_posts: int = MIN_POSTS) -> None:
    """Save the number of posts that hold each word and set phrase.

    Rare words are left out, as are stretched spellings and phrases typed without a space.
    """
    counts: Counter[str] = Counter()
    pair_counts: Counter[str] = Counter()
    for text in texts:
        found = _words(text)
        counts.update(set(found))
        pair_counts.update(set(map(JOINER.join, pairwise(found))))
    stretched = _stretched_spellings(counts)
    words = {}
    for word, count in counts.items():
        if count >= min_posts and len(word) <= MAX_LETTERS and word not in stretched:
            spaced = sum(pair_counts[word[:n] + JOINER + word[n:]] for n in range(1, len(word)))
            if (own_count := count - round(GLUED_SHARE * spaced)) >= min_posts:
                words[word] = own_count
    if not words:
        raise EmotiveError(f"No word is in {min_posts} or more of these posts. Give more posts.")
    phrases: dict[str, str] = {}
    for phrase in _collocations(words, pair_counts, min_posts):
        glued = phrase.replace(JOINER, "")
        if pair_counts[phrase] >= PHRASE_TO_WORD_RATIO * words.get(glued, 0):
            words.pop(glued, None)
            phrases.setdefault(glued, phrase)
    best = islice(phrases.values(), MAX_PHRASES)
    write_word_counts(words, {phrase: pair_counts[phrase] for phrase in best}, path)


def _collocations(words: dict[str, int], pair_counts: Counter[str], min_posts: int) -> list[str]:
    """Pairs that are far more common than chance, those that the words explain worst first."""
    total = sum(words.values())
    gains = {}
    for pair, count in pair_counts.items():
        first, second = pair.split(JOINER)
        if count >= min_posts and first in words and second in words:
            information = log(count * total / (words[first] * words[second]))
            if information >= MIN_MUTUAL_INFORMATION:
                gains[pair] = count * information
    return sorted(gains, key=lambda pair: (-gains[pair], pair))


def _words(text: str) -> list[str]:
    """Return a post's words as a hashtag would spell them: "don't" is "dont"."""
    text = _HASHTAG.sub(_marked_words, _ADDRESS_OR_ENTITY.sub(" ", text))
    return _WORD.findall(without_apostrophes(text).lower())


def _marked_words(hashtag: re.Match[str]) -> str:
    """Keep a hashtag only if its writer showed where the words are."""
    pieces = split_at_hints(hashtag[1])
    is_marked = len(pieces) > 1 and all(piece.istitle() for piece in pieces)
    return f" {' '.join(pieces)} " if is_marked else " "


def _stretched_spellings(counts: Counter[str]) -> set[str]:
    stretched = set(filter(STRETCH.search, counts))
    longer: Counter[str] = Counter()
    for word in stretched:
        longer[STRETCH.sub(r"\1\1", word)] += counts[word]
    for word, count in longer.items():
        shorter = (
            word[: pair.start()] + word[pair.start() + 1 :] for pair in _DOUBLE.finditer(word)
        )
        if count >= STRETCHED_SHARE * counts[word] and any(
            counts[w] > counts[word] for w in shorter
        ):
            stretched.add(word)
    return stretched | {
        word
        for word, count in counts.items()
        if len(word) > 4 and word[-1] == word[-2] and counts[word[:-1]] > DOUBLED_END_RATIO * count
    }


def main(posts: PostFiles, output: Output) -> None:
    """Count the words and set phrases of posts."""
    refuse_to_replace_input(output, posts)
    reader = PostReader(posts, on_broken=partial(typer.echo, err=True))
    build_word_counts((post.text for post in reader), output)
    typer.echo(f"Counted the words of {reader.tally.posts:,} posts into {output}")


if __name__ == "__main__":
    run_builder(main)
