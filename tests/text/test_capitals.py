import numpy as np

from spacy_emotive.text.capitals import count_capitals


def test_a_capital_counts_only_where_an_ordinary_word_has_none():
    posts = ["Rain in Boston .", "rain in boston .", "We like rain ."]
    uses = [(number, word) for number, post in enumerate(posts) for word in post.split()]
    names, words = np.unique([word.lower() for _, word in uses], return_inverse=True)
    telling, titled = count_capitals(
        words,
        np.array([number for number, _ in uses]),
        is_titled=np.array([word.istitle() for _, word in uses]),
        is_prose=np.array([word.isalpha() for _, word in uses]),
        size=len(names),
    )
    counts = {name: (telling[row], titled[row]) for row, name in enumerate(names)}
    assert (counts["boston"], counts["rain"], counts["we"]) == ((1, 1), (1, 0), (0, 0))
