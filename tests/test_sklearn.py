import os
import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from spacy_emotive import EmotiveError, EmotiveTransformer

TEXTS = ["so scared", "terrified now", "happy days #blessed", "delighted", None]


def test_columns_are_the_analyzers_and_the_lists(bundled):
    transformer = EmotiveTransformer().fit(TEXTS)
    columns = dict(
        zip(transformer.get_feature_names_out(), transformer.transform(TEXTS).T, strict=True)
    )
    table = bundled.table(TEXTS)
    assert len(columns) == 27
    assert columns["score_fear"].tolist() == table["score_fear"]
    assert columns["strength_happiness"].tolist() == table["strength_happiness"]
    assert columns["list_happiness"].tolist() == [0, 0, 1, 0, 0]
    assert transformer.transform([]).shape == (0, 27)


def test_a_pipeline_clones_and_pickles_with_its_users_terms(write):
    terms = write("terms.csv", "term,emotion\nzorkled,fear\n")
    model = make_pipeline(EmotiveTransformer(["strength"], ontology=terms), LogisticRegression())
    pickled = pickle.dumps(clone(model).fit(TEXTS[:4], [1, 1, 0, 0]))
    os.remove(terms)
    assert pickle.loads(pickled).predict(["zorkled", "overjoyed"]).tolist() == [1, 0]


@pytest.mark.parametrize("selection", ["text", ["text"]])
def test_it_takes_a_column_of_a_data_frame(selection):
    frame = pytest.importorskip("pandas").DataFrame({"text": TEXTS}, index=[5, 4, 3, 2, 1])
    joined = make_column_transformer((EmotiveTransformer(["score"]), selection))
    found = joined.set_output(transform="pandas").fit_transform(frame)
    assert found["emotivetransformer__score_fear"].idxmax() in (5, 4)


def test_mistakes_are_named():
    with pytest.raises(EmotiveError, match="features"):
        EmotiveTransformer(["scores"]).fit(TEXTS)
    with pytest.raises(EmotiveError, match="one column"):
        EmotiveTransformer().fit_transform(np.array([["a", "b"]]))
