"""Our scores, strengths and list features, for users' own scikit-learn models."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from spacy_emotive.util.atomic import PathLike

from .analyzer import Analyzer
from .errors import EmotiveError

FEATURES = ("score", "strength", "list")


class EmotiveTransformer(TransformerMixin, BaseEstimator):
    """Turns texts into a column for each label and each of `features`.

    features: any of "score", "strength" and "list" (1 if a hashtag is on that label's list).
    model: a saved pipeline's folder, in place of the bundled model.
    fast, ontology, hashtag_list: as for `Analyzer`.

    `fit` learns nothing from the texts. It reads the files, whose content is then pickled with it.
    """

    def __init__(
        self,
        features: Sequence[str] = FEATURES,
        *,
        model: PathLike | None = None,
        fast: bool = False,
        ontology: PathLike | None = None,
        hashtag_list: PathLike | None = None,
    ) -> None:
        self.features = features
        self.model = model
        self.fast = fast
        self.ontology = ontology
        self.hashtag_list = hashtag_list

    def fit(self, X: Any, y: Any = None) -> "EmotiveTransformer":
        if not self.features or not set(self.features) <= set(FEATURES):
            raise EmotiveError(f"features is {self.features!r}, not a list of some of {FEATURES}.")
        settings: dict[str, Any] = {
            "fast": self.fast,
            "ontology": self.ontology,
            "hashtag_list": self.hashtag_list,
        }
        self.analyzer_ = (
            Analyzer.from_disk(self.model, **settings) if self.model else Analyzer(**settings)
        )
        # On their own the lists give every hashtag, also those that the ontology reads itself.
        self.lists_ = Analyzer.from_model(self.analyzer_.model.lists_alone())
        return self

    def transform(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        texts = _texts(X)
        columns = {}
        if set(self.features) != {"list"}:
            columns = self.analyzer_.table(texts, all_languages=True)
        if "list" in self.features:
            listed = self.lists_.table(texts, all_languages=True)
            for label in self.lists_.labels:
                columns[f"list_{label}"] = np.sign(listed[f"strength_{label}"]).tolist()
        return np.array([columns[name] for name in self.get_feature_names_out()], float).T

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        check_is_fitted(self)
        labels = self.analyzer_.labels
        return np.array([f"{kind}_{label}" for kind in self.features for label in labels], object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags


def _texts(X: Any) -> Any:
    """The texts of a list, a Series or a table of one column."""
    if len(getattr(X, "shape", ())) == 2:
        if X.shape[1] != 1:
            raise EmotiveError(f"Expected one column of text, but got {X.shape[1]} columns.")
        return np.asarray(X, object)[:, 0]
    return X if isinstance(X, str) else list(X)
