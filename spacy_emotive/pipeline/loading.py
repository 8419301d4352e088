"""Ready-made pipelines."""

import os
from typing import Any

import spacy
from spacy.language import Language

from spacy_emotive.analyzer import MAX_TEXT_CHARACTERS

from .tweet_tokenizer import TweetTokenizer

TOKENIZER_CONFIG = {"@tokenizers": "emotive.TweetTokenizer.v1"}


def load(**settings: Any) -> Language:
    """A blank English pipeline with the tweet tokenizer and `emotive`, which gets the settings."""
    nlp = blank_pipeline("en")
    # spaCy's config holds JSON only, which a Path is not.
    paths = {name: os.fspath(x) for name, x in settings.items() if isinstance(x, os.PathLike)}
    component: Any = nlp.add_pipe("emotive", config=settings | paths)
    component.initialize()
    # The model holds the files' content now, so a saved config need not show where they were.
    files = {"ontology": None, "replace_ontology": False, "hashtag_list": None}
    nlp.get_pipe_config("emotive").update(files)
    return nlp


def use_tweet_tokenizer(nlp: Language) -> Language:
    """Give any pipeline the tweet tokenizer, in a way that survives saving it."""
    if not isinstance(nlp.tokenizer, TweetTokenizer):
        nlp.tokenizer = TweetTokenizer(nlp.vocab)
    nlp.config["nlp"]["tokenizer"] = dict(TOKENIZER_CONFIG)
    return nlp


def blank_pipeline(language: str) -> Language:
    nlp = spacy.blank(language, config={"nlp": {"tokenizer": TOKENIZER_CONFIG}})
    # spaCy's own limit protects its parser, which is not here.
    nlp.max_length = MAX_TEXT_CHARACTERS
    return nlp
