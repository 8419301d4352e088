import pytest

from spacy_emotive.bootstrap.tuning import read_examples
from spacy_emotive.measures.gold import gold_labels
from spacy_emotive.posts import Post

NAMES = {"joy": "happiness", "fed up": "anger"}


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["JOY", " Fed  up "], {"happiness", "anger"}),
        (["Neutral", "no emotion"], set()),
        (["none", "Trust"], {"trust"}),
    ],
)
def test_names_become_labels_in_the_same_way_everywhere(names, labels):
    assert gold_labels(names, NAMES) == labels
    posts = [Post("#yay", {}, "a.csv", 1, labels=given) for given in (names, ["joy"])]
    assert read_examples(posts, NAMES, ("happiness",))[0].labels == labels
