import random

import pytest
from sklearn.metrics import precision_recall_fscore_support

from spacy_emotive.measures.counts import score_labels
from spacy_emotive.measures.text_tables import format_table, label_table


@pytest.mark.parametrize("seed", range(20))
def test_averages_agree_with_scikit_learn(seed):
    draw = random.Random(seed)
    labels = ["a", "b", "c"]
    gold, found = (
        [set(draw.sample([*labels, "unscored"], draw.randrange(3))) for _ in range(1 + seed)]
        for _ in range(2)
    )
    scores = score_labels(gold, found, labels)
    matrices = [[[label in post for label in labels] for post in side] for side in (gold, found)]
    for name, ours in {"micro": scores.micro, "macro": scores.macro}.items():
        theirs = precision_recall_fscore_support(*matrices, average=name, zero_division=0)
        assert (ours.precision, ours.recall, ours.f) == pytest.approx(theirs[:3])


def test_only_a_post_with_no_label_at_all_is_neutral():
    scores = score_labels([set(), set(), {"trust"}], [["shame"], [], ["fear"]], ["fear"])
    assert (scores.neutral, scores.neutral_given, scores.neutral_share) == (2, 1, 0.5)


def test_precision_of_no_answers_is_not_shown_as_a_figure():
    row = label_table(score_labels([{"fear"}], [[]], ["fear"])).splitlines()[1]
    assert row.split() == ["fear", "-", "0.000", "0.000", "0", "0", "1"]


def test_table_aligns_its_columns():
    assert format_table(["name", "F", "n"], [["a", 0.5, 1200], ["longer", None]]).splitlines() == [
        "name        F      n",
        "a       0.500  1,200",
        "longer      -",
    ]
