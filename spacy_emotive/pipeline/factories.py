"""What spaCy's entry points name.

spaCy imports this module for every pipeline that it builds, so the engine is imported only inside
the functions. Annotations must stay real objects: spaCy checks settings against them.
"""

from collections.abc import Callable
from typing import Any

from spacy.language import Language

from .extensions import register_extensions

register_extensions()

_ASSIGNS = [
    "doc.spans",
    "doc._.emotion",
    "doc._.emotions",
    "doc._.emotion_scores",
    "doc._.emotion_strengths",
    "doc._.emotion_cues",
    "doc._.emotionality",
    "doc._.feelings",
    "doc._.feeling_spans",
    "span._.emotions",
    "span._.emotions_about",
    "span._.emotion_cues",
    "span._.emotion_strengths",
    "span._.emotionality",
]
# The table of `spacy train` would cut these names down to the same letters, so it shows just one.
_SCORE_WEIGHTS = {
    "emotions_macro_f": 1.0,
    "emotions_micro_p": None,
    "emotions_micro_r": None,
    "emotions_micro_f": None,
    "emotions_per_type": None,
}
_OUTPUT = {
    "spans_key": "emotions",
    "set_cats": False,
    "scorer": {"@scorers": "emotive.scorer.v1"},
}
# None keeps what the model has, so a saved pipeline keeps its own.
_MATCHER = {
    "ontology": None,
    "replace_ontology": False,
    "use_sentences": None,
    "use_pos": None,
    "window": None,
}
_SCORING = {"fast": False, "own_only": None, "hashtag_list": None, "threshold": None}


@Language.factory(
    "emotive",
    assigns=_ASSIGNS,
    default_config=_OUTPUT | _MATCHER | _SCORING,
    default_score_weights=_SCORE_WEIGHTS,
)
def make_emotive(
    nlp: Language,
    name: str,
    fast: bool,
    own_only: bool | None,
    ontology: str | None,
    replace_ontology: bool,
    hashtag_list: str | None,
    threshold: float | None,
    use_sentences: bool | None,
    use_pos: bool | None,
    window: int | None,
    spans_key: str,
    set_cats: bool,
    scorer: Callable | None,
) -> Any:
    settings = _matcher_settings(ontology, replace_ontology, use_sentences, use_pos, window)
    settings |= dict(zip(_SCORING, (fast, own_only, hashtag_list, threshold), strict=True))
    detectors = ("ontology", "hashtags", "classifier")
    return _component(nlp, name, detectors, settings, spans_key, set_cats, scorer)


@Language.factory("emotive_matcher", assigns=_ASSIGNS, default_config=_OUTPUT | _MATCHER)
def make_matcher(
    nlp: Language,
    name: str,
    ontology: str | None,
    replace_ontology: bool,
    use_sentences: bool | None,
    use_pos: bool | None,
    window: int | None,
    spans_key: str,
    set_cats: bool,
    scorer: Callable | None,
) -> Any:
    settings = _matcher_settings(ontology, replace_ontology, use_sentences, use_pos, window)
    return _component(nlp, name, ("ontology",), settings, spans_key, set_cats, scorer)


@Language.factory(
    "emotive_hashtags", assigns=_ASSIGNS, default_config=_OUTPUT | {"hashtag_list": None}
)
def make_hashtags(
    nlp: Language,
    name: str,
    hashtag_list: str | None,
    spans_key: str,
    set_cats: bool,
    scorer: Callable | None,
) -> Any:
    settings = {"hashtag_list": hashtag_list}
    return _component(nlp, name, ("hashtags",), settings, spans_key, set_cats, scorer)


@Language.factory(
    "emotive_pos_tagger", assigns=["token.tag", "token.pos"], default_config={"overwrite": False}
)
def make_pos_tagger(nlp: Language, name: str, overwrite: bool) -> Any:
    from .pos_tagger import PosTagger

    return PosTagger(nlp.vocab, name, overwrite=overwrite)


def make_tweet_tokenizer() -> Callable[[Language], Any]:
    from .tweet_tokenizer import TweetTokenizer

    return TweetTokenizer.for_pipeline


def make_scorer() -> Callable[..., dict[str, Any]]:
    from .scorer import score_emotions

    return score_emotions


def _matcher_settings(*values: Any) -> dict[str, Any]:
    return dict(zip(_MATCHER, values, strict=True))


def _component(
    nlp: Language,
    name: str,
    detectors: tuple[str, ...],
    settings: dict[str, Any],
    spans_key: str,
    set_cats: bool,
    scorer: Callable | None,
) -> Any:
    from .component import EmotionDetector

    return EmotionDetector(
        nlp.lang, name, detectors, settings, spans_key=spans_key, set_cats=set_cats, scorer=scorer
    )
