"""The numbers that a run of bootstrapping depends on."""

from dataclasses import dataclass
from enum import StrEnum


class Method(StrEnum):
    DEFAULT = "default"
    PAPER = "paper"


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The defaults are the paper's. docs/bootstrap.md explains each field."""

    method: Method = Method.PAPER
    lang: str = "en"
    rounds: int = 100
    per_round: int = 10
    min_posts: int = 10
    min_length: int = 2
    max_length: int = 20
    random_posts: int = 100_000
    min_word_posts: int = 2
    cost: float = 1.0
    tolerance: float = 0.01
    label_threshold: float = 0.5
    min_score: float = 0.0
    margin: float = 0.0
    max_hashtags: int | None = None
    min_class_posts: int = 10
    tune_step: int = 50
    random_seed: int = 0


PRESETS = {
    Method.PAPER: Settings(),
    Method.DEFAULT: Settings(
        method=Method.DEFAULT,
        per_round=200,
        min_posts=2,
        max_length=30,
        random_posts=50_000,
        min_word_posts=3,
        min_score=0.4,
        margin=0.1,
        max_hashtags=4,
    ),
}
