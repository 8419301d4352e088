"""What a run starts from: its classes, its seeds, and the model that the lists will join."""

from collections.abc import Container
from dataclasses import dataclass, replace
from pathlib import Path

from spacy_emotive import data
from spacy_emotive.engine.model import Model
from spacy_emotive.errors import EmotiveError
from spacy_emotive.hashtags.lists import HashtagLists, Listed, read_lists
from spacy_emotive.ontology.entries import Statements
from spacy_emotive.ontology.lexicon import Lexicon
from spacy_emotive.posts import read_table
from spacy_emotive.text.language import language_codes

from .exclusions import Exclusions, read_exclusions
from .presets import Method, Settings
from .review import ACCEPT, Review, read_review

SEED, ACCEPTED = "A seed.", "Accepted in review."


@dataclass(frozen=True)
class Start:
    """All that is known before the posts are read.

    model: its lists are those that the run extends, and may be empty.
    classes: those for which lists are learned.
    seeds: they take in the hashtags that `review` accepts.
    added, dropped: how the model's labels differ from those that it had.
    """

    model: Model
    classes: tuple[str, ...]
    seeds: HashtagLists
    excluded: Exclusions
    review: Review
    added: tuple[str, ...]
    dropped: tuple[str, ...]


def make_start(
    base: Model,
    settings: Settings,
    *,
    seed_file: Path | None = None,
    exclusion_file: Path | None = None,
    review_file: Path | None = None,
    extend: bool = True,
    replace_classes: bool = False,
) -> Start:
    """`extend` is ignored by the paper's method, and where the model's classes are replaced."""
    is_paper = settings.method == Method.PAPER
    is_foreign = language_of(base) != settings.lang
    if replace_classes and not seed_file:
        raise EmotiveError("--replace-classes needs --seeds, which name the classes.")
    seeds = _read_seeds(seed_file, base, settings)
    adds_class = any(item.emotion not in base.labels for item in seeds.values())
    if adds_class and settings.lang == "en" and not (is_paper or is_foreign or replace_classes):
        # Without rivals, a new class would take the hashtags of the emotions that go with it.
        unseeded = set(base.labels).difference(item.emotion for item in seeds.values())
        seeds |= _bundled_seeds(unseeded, settings) | seeds
    review = _read_decisions(review_file, base) if review_file else Review()
    seeds |= {tag: Listed(item.emotion, reason=ACCEPTED) for tag, item in review.accepted.items()}
    classes = tuple(dict.fromkeys(item.emotion for item in seeds.values()))
    if is_foreign:
        emotions = base.lexicon.statements.emotions
        model = Model(classes, Lexicon(Statements(settings.lang, emotions=emotions)))
    elif replace_classes:
        model = replace(base, labels=classes, hashtags={})
    else:
        model = replace(base, labels=tuple(dict.fromkeys([*base.labels, *classes])))

    unwanted = Exclusions(tuple(review.refused))
    if exclusion_file:
        unwanted |= read_exclusions(exclusion_file)
    excluded = unwanted if is_paper else read_exclusions(data.HASHTAG_EXCLUSIONS) | unwanted
    kept = model.hashtags if extend and not is_paper else {}
    kept = {hashtag: item for hashtag, item in kept.items() if hashtag not in unwanted}
    return Start(
        model=replace(model, hashtags=kept, hashtag_file=None),
        classes=classes,
        seeds={hashtag: item for hashtag, item in seeds.items() if hashtag not in unwanted},
        excluded=excluded,
        review=review,
        added=tuple(label for label in model.labels if label not in base.labels),
        dropped=tuple(label for label in base.labels if label not in model.labels),
    )


def language_of(model: Model) -> str:
    return model.lang or "en"


def parse_language(name: str) -> str:
    if len(codes := language_codes(name)) != 1:
        raise EmotiveError(f"{name!r} is no language code. Give one such as en or de.")
    return codes[0]


def _read_seeds(file: Path | None, model: Model, settings: Settings) -> HashtagLists:
    if file:
        # A reviewed hashtags.csv may serve as seeds, and its rounds are not this run's.
        lists = read_lists(file, model.emotion_names)
        return {hashtag: Listed(item.emotion, reason=SEED) for hashtag, item in lists.items()}
    if settings.lang != "en":
        raise EmotiveError(f"The bundled seeds are English. Give --seeds for {settings.lang!r}.")
    if not (seeds := _bundled_seeds(model.labels, settings)):
        raise EmotiveError(f"No bundled seed is for {', '.join(model.labels)}. Give --seeds.")
    return seeds


def _bundled_seeds(labels: Container[str], settings: Settings) -> HashtagLists:
    return {
        row.cells["hashtag"]: Listed(row.cells["emotion"], reason=SEED)
        for row in read_table(data.HASHTAG_SEEDS, ["hashtag", "emotion", "source"])
        if row.cells["emotion"] in labels
        and (row.cells["source"] == "paper" or settings.method != Method.PAPER)
    }


def _read_decisions(file: Path, model: Model) -> Review:
    if not (review := read_review(file, model.emotion_names)).verdicts:
        raise EmotiveError(f"{file}: no row is marked. Type yes or no in its {ACCEPT} column.")
    return review
