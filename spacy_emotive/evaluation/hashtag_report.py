"""What hashtag lists are worth, as in Tables 4 and 5 of Qadir and Riloff (2013)."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from spacy_emotive.bootstrap import tuning
from spacy_emotive.data import HASHTAG_SEEDS
from spacy_emotive.engine.model import Model
from spacy_emotive.errors import EmotiveError
from spacy_emotive.hashtags.lists import HashtagLists, read_lists
from spacy_emotive.measures.counts import Counts, LabelScores, score_labels
from spacy_emotive.measures.gold import count_labels, listed_counts, rare_labels
from spacy_emotive.measures.text_tables import Cell, counts_cells, format_table
from spacy_emotive.ontology.entries import TERM
from spacy_emotive.ontology.lexicon import bundled_lexicon
from spacy_emotive.text.words import is_hashtag
from spacy_emotive.util.wording import counted

from .examples import Example
from .hashtag_methods import (
    PAPER,
    UNIGRAMS,
    UNION_WITH_LISTS,
    Answers,
    ontology_methods,
    paper_methods,
    tokenize,
)
from .hashtag_settings import HashtagSettings

FOLDS = 10

_AVERAGES_HEADER = ("method", "micro P", "R", "F", "right", "found", "macro P", "R", "F")


class _Tagged(NamedTuple):
    text: str
    labels: set[str]
    tokens: list[str]


@dataclass(frozen=True)
class HashtagReport:
    """The scores of each way of labelling the posts that have a hashtag.

    posts: those that were scored. tuning_posts: those that picked `list_sizes`.
    too_rare: the labels that were left out, with their numbers of posts.
    """

    posts: int
    tuning_posts: int
    list_sizes: dict[str, int]
    too_rare: dict[str, int]
    methods: dict[str, LabelScores]
    beside_ontology: dict[str, LabelScores]

    def text(self) -> str:
        parts = [self._introduction(), self._by_emotion(), self._averages()]
        if self.beside_ontology:
            parts.append(f"What the lists add to the ontology\n{_averages(self.beside_ontology)}")
        return "\n\n".join(parts)

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {
            "methods": {name: scores.to_dict() for name, scores in self.methods.items()},
            "beside_ontology": {name: x.to_dict() for name, x in self.beside_ontology.items()},
        }

    def _introduction(self) -> str:
        sizes = ", ".join(f"{label} {size:,}" for label, size in self.list_sizes.items())
        picked = f"picked on {counted(self.tuning_posts, 'other post')}"
        lines = [
            f"Hashtag lists: {counted(self.posts, 'post')} with a hashtag, in {FOLDS} folds",
            f"List sizes, {picked if self.tuning_posts else 'as given'}: {sizes}",
        ]
        if self.too_rare:
            lines.append(f"Too few for {FOLDS} folds, so left out: {listed_counts(self.too_rare)}")
        return "\n".join(lines)

    def _by_emotion(self) -> str:
        rows: list[list[Cell]] = [
            [name, *map(_percentages, scores.by_label.values())]
            for name, scores in self.methods.items()
        ]
        by_label = self.methods[UNIGRAMS].by_label
        rows.append(["labelled", *(counts.labelled for counts in by_label.values())])
        table = format_table(["method", *by_label], rows)
        return f"Precision, recall and F by emotion, in % (Qadir and Riloff, Table 4)\n{table}"

    def _averages(self) -> str:
        alone, union = self.methods[UNIGRAMS], self.methods[UNION_WITH_LISTS]
        return (
            f"Averages over {counted(alone.micro.labelled, 'label')} (Qadir and Riloff, Table 5)\n"
            f"{_averages(self.methods)}\n"
            f"The union with the lists changes the classifier's F by "
            f"{100 * (union.micro.f - alone.micro.f):+.1f} points micro and "
            f"{100 * (union.macro.f - alone.macro.f):+.1f} macro."
        )


def report_hashtags(
    examples: Sequence[Example], model: Model, labels: Sequence[str], settings: HashtagSettings
) -> HashtagReport:
    """Score those of `labels` that have a list and enough posts."""
    listed = {item.emotion for item in model.hashtags.values()}
    if listed.isdisjoint(labels):
        raise EmotiveError(
            f"The model has no hashtag list for {', '.join(labels)}. Give one with --hashtag-list."
        )
    names = model.emotion_names if settings.seed_file else bundled_lexicon().emotion_names
    seeds = read_lists(settings.seed_file or HASHTAG_SEEDS, names)
    for_tuning, posts = _divide(_with_hashtags(examples), settings)
    texts, gold = [post.text for post in posts], [post.labels for post in posts]
    if len(distinct := _shuffled(posts)) < FOLDS:
        raise EmotiveError(
            f"Cross-validation needs {FOLDS} different labelled posts with a hashtag, apart from "
            f"any that tune the list sizes, and there are {len(distinct)}."
        )
    totals = count_labels(gold)
    counts = {label: totals[label] for label in labels if label in listed}
    too_rare = rare_labels(counts, FOLDS)
    classes = [label for label in counts if label not in too_rare]
    if not classes:
        raise EmotiveError(
            f"Cross-validation needs a label with {FOLDS} posts that have a hashtag, "
            f"and there are only: {listed_counts(too_rare)}."
        )
    lists = _tuned(model.hashtags, classes, for_tuning)
    fold_of = {text: number % FOLDS for number, text in enumerate(distinct)}
    tokens, folds = [post.tokens for post in posts], [fold_of[text] for text in texts]

    def score(methods: Mapping[str, Answers]) -> dict[str, LabelScores]:
        return {name: score_labels(gold, found, classes) for name, found in methods.items()}

    sizes = Counter(item.emotion for item in lists.values())
    return HashtagReport(
        len(posts),
        len(for_tuning),
        {label: sizes[label] for label in classes},
        too_rare,
        score(paper_methods(tokens, gold, folds, classes, lists, seeds)),
        score(ontology_methods(texts, model, lists)) if model.lexicon.of_kinds(TERM) else {},
    )


def _with_hashtags(examples: Sequence[Example]) -> list[_Tagged]:
    tokenized = zip(examples, tokenize([example.text for example in examples]), strict=True)
    return [
        _Tagged(example.text, example.labels, tokens)
        for example, tokens in tokenized
        if example.labels is not None and any(map(is_hashtag, tokens))
    ]


def _shuffled(posts: Sequence[_Tagged]) -> list[str]:
    """Distinct texts, so that copies of a post stay together. The file's order has no effect."""
    texts = sorted({post.text for post in posts})
    random.Random(PAPER.random_seed).shuffle(texts)
    return texts


def _divide(posts: list[_Tagged], settings: HashtagSettings) -> tuple[list[_Tagged], list[_Tagged]]:
    """The posts that tune the list sizes, and the others."""
    if settings.tuning_examples is None:
        texts = _shuffled(posts)
        drawn = set(texts[: round(settings.tune_share * len(texts))])
        for_tuning = [post for post in posts if post.text in drawn]
    elif not (for_tuning := _with_hashtags(settings.tuning_examples)):
        raise EmotiveError("Cannot tune: no labelled post in the --tune file has a hashtag.")
    taken = {post.text for post in for_tuning}
    return for_tuning, [post for post in posts if post.text not in taken]


def _tuned(lists: HashtagLists, classes: Sequence[str], posts: list[_Tagged]) -> HashtagLists:
    examples = [tuning.Example(set(filter(is_hashtag, x.tokens)), x.labels) for x in posts]
    return tuning.cut_lists(lists, tuning.best_sizes(lists, classes, examples, PAPER.tune_step))


def _percentages(counts: Counts) -> str:
    return "/".join(f"{100 * x:02.0f}" for x in (counts.precision, counts.recall, counts.f))


def _averages(methods: Mapping[str, LabelScores]) -> str:
    rows = ([name, *counts_cells(x.micro)[:-1], *x.macro] for name, x in methods.items())
    return format_table(_AVERAGES_HEADER, rows)
