"""Fine-grained emotions in tweets and other informal text, with the evidence.

spaCy imports this package whenever it builds a pipeline, so names load only when they are used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy_emotive.engine.analysis import Analysis
    from spacy_emotive.engine.results import Cue, Feeling, Modifier, Stretch
    from spacy_emotive.pipeline.loading import load, use_tweet_tokenizer

    from .analyzer import Analyzer
    from .errors import EmotiveError
    from .sklearn import EmotiveTransformer

__version__ = "0.1.0"
__all__ = [
    "Analysis",
    "Analyzer",
    "Cue",
    "EmotiveError",
    "EmotiveTransformer",
    "Feeling",
    "Modifier",
    "Stretch",
    "load",
    "use_tweet_tokenizer",
]

_MODULES = {
    "Analysis": ".engine.analysis",
    "Analyzer": ".analyzer",
    "Cue": ".engine.results",
    "EmotiveError": ".errors",
    "EmotiveTransformer": ".sklearn",
    "Feeling": ".engine.results",
    "Modifier": ".engine.results",
    "Stretch": ".engine.results",
    "load": ".pipeline.loading",
    "use_tweet_tokenizer": ".pipeline.loading",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
