"""What capitals tell of which words are names."""

import numpy as np


def count_capitals(
    words: np.ndarray, posts: np.ndarray, *, is_titled: np.ndarray, is_prose: np.ndarray, size: int
) -> tuple[np.ndarray, np.ndarray]:
    """For each of `size` words, its uses where only a name has a capital, and those that have one.

    The arrays have an item for each use. Such a place follows a word of prose, so it starts no
    sentence. Its post has a capital too, as some writers and some collections use none at all.
    """
    has_capitals = np.bincount(posts, is_titled) > 0
    is_telling = np.roll(is_prose, 1) & has_capitals[posts]
    telling = np.bincount(words[is_telling], minlength=size)
    return telling, np.bincount(words[is_telling & is_titled], minlength=size)
