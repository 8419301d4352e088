"""Picks the size of each list on labelled posts, as the paper does."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from spacy_emotive.errors import EmotiveError
from spacy_emotive.hashtags.lists import HashtagLists
from spacy_emotive.measures.counts import f_by_column
from spacy_emotive.measures.gold import post_labels
from spacy_emotive.posts import Post
from spacy_emotive.text.normal import plain_letters

from .filters import find_hashtags


class Example(NamedTuple):
    hashtags: set[str]
    labels: set[str]


def read_examples(
    posts: Iterable[Post], names: Mapping[str, str], classes: tuple[str, ...]
) -> list[Example]:
    """The labelled posts that have a hashtag. `names` gives the label that each name stands for."""
    examples = [
        Example(hashtags, post_labels(post, names))
        for post in posts
        if (hashtags := {plain_letters(tag).lower() for tag in find_hashtags(post.text)})
    ]
    if all(example.labels.isdisjoint(classes) for example in examples):
        raise EmotiveError(
            "Cannot tune: no labelled post has both a hashtag and one of the labels "
            f"{', '.join(classes)}."
        )
    return examples


def best_sizes(
    lists: HashtagLists, classes: Iterable[str], examples: list[Example], step: int
) -> dict[str, int]:
    """The best size for each class that some example has."""
    sizes = {label: best_size(lists, label, examples, step) for label in classes}
    return {label: size for label, size in sizes.items() if size is not None}


def best_size(lists: HashtagLists, label: str, examples: list[Example], step: int) -> int | None:
    """How many of a class's learned hashtags give the best F, or None if no example has the label.

    Of equally good sizes the largest wins, so a hashtag is dropped only on evidence.
    """
    truth = np.array([label in example.labels for example in examples])
    if not truth.any():
        return None
    own = {hashtag: item for hashtag, item in lists.items() if item.emotion == label}
    learned = [hashtag for hashtag, item in own.items() if item.round]
    ranks = dict.fromkeys(own, 0) | {hashtag: rank for rank, hashtag in enumerate(learned, 1)}
    needed = np.array([min(ranks.get(tag, np.inf) for tag in tags) for tags, _ in examples])
    sizes = [len(learned), *reversed(range(0, len(learned), step))]
    return sizes[f_by_column(needed[:, None] <= sizes, truth[:, None]).argmax()]


def cut_lists(lists: HashtagLists, sizes: Mapping[str, int]) -> HashtagLists:
    """Keep the seeds, and the first learned hashtags of each class that has a size."""
    room = dict(sizes)
    kept = {}
    for hashtag, item in lists.items():
        if item.round and item.emotion in room:
            room[item.emotion] -= 1
            if room[item.emotion] < 0:
                continue
        kept[hashtag] = item
    return kept
