"""What a run starts from: its classes, its seeds, and the model that the lists will join."""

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


@dataclass(frozen=True)
class Start:
    """All that is known before the posts are read.

    model: its lists are those that the run extends, and may be empty.
    classes: those for which lists are learned.
    """

    model: Model
    classes: tuple[str, ...]
    seeds: HashtagLists
    excluded: Exclusions


def make_start(
    model: Model,
    settings: Settings,
    *,
    seed_file: Path | None = None,
    exclusion_file: Path | None = None,
    extend: bool = True,
) -> Start:
    """`extend` is ignored by the paper's method, and with classes or a language of one's own."""
    is_paper = settings.method == Method.PAPER
    seeds = _read_seeds(seed_file, model, settings)
    classes = tuple(dict.fromkeys(item.emotion for item in seeds.values()))
    if language_of(model) != settings.lang:
        emotions = model.lexicon.statements.emotions
        model = Model(classes, Lexicon(Statements(settings.lang, emotions=emotions)))
    elif not set(classes) <= set(model.labels):
        model = replace(model, labels=classes, hashtags={})
    excluded = Exclusions() if is_paper else read_exclusions(data.HASHTAG_EXCLUSIONS)
    kept = model.hashtags if extend and not is_paper else {}
    if exclusion_file:
        unwanted = read_exclusions(exclusion_file)
        excluded |= unwanted
        kept = {hashtag: item for hashtag, item in kept.items() if hashtag not in unwanted}
        seeds = {hashtag: item for hashtag, item in seeds.items() if hashtag not in unwanted}
    model = replace(model, hashtags=kept, hashtag_file=None)
    return Start(model, classes, seeds, excluded)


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
        return {hashtag: Listed(item.emotion) for hashtag, item in lists.items()}
    if settings.lang != "en":
        raise EmotiveError(f"The bundled seeds are English. Give --seeds for {settings.lang!r}.")
    seeds = {
        row.cells["hashtag"]: Listed(row.cells["emotion"])
        for row in read_table(data.HASHTAG_SEEDS, ["hashtag", "emotion", "source"])
        if row.cells["emotion"] in model.labels
        and (row.cells["source"] == "paper" or settings.method != Method.PAPER)
    }
    if not seeds:
        raise EmotiveError(f"No bundled seed is for {', '.join(model.labels)}. Give --seeds.")
    return seeds
