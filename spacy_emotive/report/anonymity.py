"""Whether enough separate people wrote something for it to point to none of them."""

from collections.abc import Iterable, Iterator
from itertools import islice

from spacy_emotive.census import Census
from spacy_emotive.census.post_words import words_of

MIN_SOURCES = 10
# Posts that share a run of this many words are copies. Named authors get the benefit of the doubt.
_RUN, _RUN_OF_NAMED_AUTHORS = 5, 8
_MAX_POSTS_TRIED = 300


def is_widely_said(census: Census, posts: Iterable[int]) -> bool:
    sources = separate_posts(census, islice(posts, _MAX_POSTS_TRIED))
    return len(list(islice(sources, MIN_SOURCES))) == MIN_SOURCES


def separate_posts(census: Census, posts: Iterable[int]) -> Iterator[int]:
    """Those that have neither the author nor a run of the words of one that came before."""
    seen: set[object] = set()
    for post in posts:
        words, author = words_of(census.text(post)), int(census.authors[post])
        size = _RUN_OF_NAMED_AUTHORS if author else _RUN
        starts = range(max(len(words) - size, 0) + 1)
        traits = {*(tuple(words[start : start + size]) for start in starts), author} - {0}
        if seen.isdisjoint(traits):
            yield post
        seen |= traits
