"""Accuracy of the default Analyzer beside its peers, as one Markdown table.

    pip install -e ".[benchmarks]"
    python benchmarks/accuracy.py --ec-train TRAIN --ec-dev DEV --emoevent DEV --neutral POSTS \
        --intensity DEV --goemotions test.tsv [--trained DIR]

Each set that is given adds its columns. Any file that `emotive evaluate` reads will do.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any, NamedTuple

import numpy as np
import typer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_union

from scripts.builder import run_builder
from scripts.classifier.sources import Labelled, read_goemotions
from spacy_emotive import Analyzer
from spacy_emotive.errors import EmotiveError
from spacy_emotive.measures.counts import f_measure, score_labels
from spacy_emotive.measures.gold import count_labels, post_labels, used_labels
from spacy_emotive.ontology.lexicon import bundled_lexicon
from spacy_emotive.posts import Post, PostReader, ReadOptions
from spacy_emotive.util.extras import require

NINE = bundled_lexicon().labels
NAMES = bundled_lexicon().emotion_names
SIX = ("anger", "disgust", "fear", "happiness", "sadness", "surprise")
# E-c marks most angry tweets as disgust too.
DISGUST_AS_ANGER = {"disgust": "anger"}
JOINED_POSTS = 50
COSTS = (1, 3, 10)
FOLDS = 5

NOTES = """\
- E-c, EmoEvent and GoEmotions are macro-F1. The six labels are anger, disgust, fear, happiness, \
sadness and surprise; the five take anger and disgust as one. On GoEmotions a system scores 0 for \
each of our nine emotions that it lacks.
- Neutral is the share of neutral posts given any of our nine emotions. Joined is the mean number \
of those in 50 neutral posts with spaces between. Lower is better for both.
- Intensity is the mean, over the emotions, of Pearson's r between score and rating.
- Odd is the odd records, counting from 0, on which nothing is tuned.
- nrclex runs offline, on its own word list with lower-cased regex tokens and no lemmas. Its score \
is its count of an emotion's words.
- TF-IDF has word 1-2-grams and character 2-5-grams, and is trained on E-c's training set. Each \
label's C and threshold come from 5-fold cross-validation.
- vaderSentiment gives polarity only: its compound score stands for happiness, and the negative of \
it for the other emotions."""


class Answer(NamedTuple):
    emotions: set[str]
    scores: Mapping[str, float]


Predict = Callable[[Sequence[str]], list[Answer]]


@dataclass
class System:
    name: str
    predict: Predict
    gives_labels: bool = True


class Column(NamedTuple):
    title: str
    measure: Callable[[Predict], float]
    needs_labels: bool = True
    style: str = ".3f"


class Rated(NamedTuple):
    text: str
    emotion: str
    intensity: float


def ours(analyzer: Analyzer) -> Predict:
    def predict(texts: Sequence[str]) -> list[Answer]:
        return [Answer(set(x.emotions) & set(NINE), x.scores) for x in analyzer.pipe(texts)]

    return predict


def nrclex() -> Predict:
    lexicon = require("nrclex", extra="benchmarks").NRCLex()

    def answer(text: str) -> Answer:
        lexicon.load_token_list(re.findall(r"[a-z']+", text.lower()))
        counts = {NAMES[x]: n for x, n in lexicon.raw_emotion_scores.items() if x in NAMES}
        return Answer(set(counts), counts)

    return lambda texts: list(map(answer, texts))


def vader() -> Predict:
    analyzer = require("vaderSentiment.vaderSentiment", extra="benchmarks")
    polarity = analyzer.SentimentIntensityAnalyzer().polarity_scores

    def answer(text: str) -> Answer:
        compound = polarity(text)["compound"]
        return Answer(set(), dict.fromkeys(NINE, -compound) | {"happiness": compound})

    return lambda texts: list(map(answer, texts))


def tfidf(train: Labelled) -> Predict:
    vectorizer = make_union(
        TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True),
        TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), min_df=2, sublinear_tf=True),
    )
    matrix = vectorizer.fit_transform([text for text, _ in train])
    labels = used_labels(count_labels(gold for _, gold in train), NINE)
    models = {x: fit_label(matrix, np.array([x in gold for _, gold in train])) for x in labels}

    def predict(texts: Sequence[str]) -> list[Answer]:
        features = vectorizer.transform(texts)
        columns = [model.predict_proba(features)[:, 1] for model, _ in models.values()]
        rows = (dict(zip(labels, row, strict=True)) for row in zip(*columns, strict=True))
        return [Answer({x for x in labels if row[x] >= models[x][1]}, row) for row in rows]

    return predict


def fit_label(matrix: Any, truth: np.ndarray) -> tuple[LogisticRegression, float]:
    """The classifier and the threshold with the best F in cross-validation."""
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=0)
    trials = []
    for cost in COSTS:
        model = LogisticRegression(C=cost, solver="liblinear", dual=True, random_state=0)
        scores = cross_val_predict(model, matrix, truth, cv=folds, method="predict_proba")[:, 1]
        precision, recall, thresholds = precision_recall_curve(truth, scores)
        f = f_measure(precision, recall)[:-1]
        trials.append((f.max(), model, thresholds[f.argmax()]))
    _, model, threshold = max(trials, key=lambda trial: trial[0])
    return model.fit(matrix, truth), threshold


def macro_f(
    posts: Labelled, labels: Sequence[str], merged: Mapping[str, str], predict: Predict
) -> float:
    def merge(emotions: set[str]) -> set[str]:
        return {merged.get(emotion, emotion) for emotion in emotions}

    found = [merge(answer.emotions) for answer in predict([text for text, _ in posts])]
    gold = [merge(emotions) for _, emotions in posts]
    return score_labels(gold, found, [x for x in labels if x not in merged]).macro.f


def share_with_emotion(texts: Sequence[str], predict: Predict) -> float:
    return fmean(bool(answer.emotions) for answer in predict(texts))


def emotions_when_joined(texts: Sequence[str], predict: Predict) -> float:
    ends = range(JOINED_POSTS, len(texts) + 1, JOINED_POSTS)
    documents = [" ".join(texts[end - JOINED_POSTS : end]) for end in ends]
    return fmean(len(answer.emotions) for answer in predict(documents))


def mean_pearson(posts: Sequence[Rated], predict: Predict) -> float:
    pairs: dict[str, list[tuple[float, float]]] = {}
    for post, answer in zip(posts, predict([post.text for post in posts]), strict=True):
        score = answer.scores.get(post.emotion, 0)
        pairs.setdefault(post.emotion, []).append((score, post.intensity))
    return fmean(np.corrcoef(np.transpose(values))[0, 1] for values in pairs.values())


def read_posts(path: Path, *, labels: bool = True) -> list[Post]:
    reader = PostReader(path, ReadOptions(labels=labels))
    posts = list(reader)
    if reader.tally.broken:
        raise EmotiveError("\n".join(reader.tally.messages()))
    return posts


def read_labelled(path: Path) -> Labelled:
    return [(post.text, post_labels(post, NAMES)) for post in read_posts(path)]


def read_rated(path: Path) -> list[Rated]:
    try:
        return [
            Rated(post.text, NAMES[post.get("emotion")], float(post.get("intensity")))
            for post in read_posts(path, labels=False)
        ]
    except (KeyError, TypeError, ValueError):
        raise EmotiveError(f"{path}: each record needs an emotion and an intensity.") from None


def make_columns(
    ec_dev: Path | None,
    emoevent: Path | None,
    goemotions: Path | None,
    intensity: Path | None,
    neutral: Path | None,
) -> Iterator[Column]:
    if ec_dev:
        posts = read_labelled(ec_dev)
        yield Column("E-c, five", partial(macro_f, posts, SIX, DISGUST_AS_ANGER))
        yield Column("E-c, six", partial(macro_f, posts, SIX, {}))
    if emoevent:
        yield Column("EmoEvent, six", partial(macro_f, read_labelled(emoevent), SIX, {}))
    if goemotions:
        posts = read_goemotions(goemotions, NAMES)
        yield Column("GoEmotions, nine", partial(macro_f, posts, NINE, {}))
    if intensity:
        rated = read_rated(intensity)
        yield Column("Intensity, odd", partial(mean_pearson, rated[1::2]), needs_labels=False)
        yield Column("Intensity, all", partial(mean_pearson, rated), needs_labels=False)
    if neutral:
        texts = [post.text for post in read_posts(neutral, labels=False)]
        if len(texts) < JOINED_POSTS:
            raise EmotiveError(f"{neutral}: it needs at least {JOINED_POSTS} posts.")
        yield Column("Neutral, odd", partial(share_with_emotion, texts[1::2]), style=".1%")
        yield Column("Neutral, all", partial(share_with_emotion, texts), style=".1%")
        yield Column("Joined", partial(emotions_when_joined, texts), style=".1f")


def markdown_table(systems: Sequence[System], columns: Sequence[Column]) -> str:
    rows = [["system", *(column.title for column in columns)], ["---", *["---:"] * len(columns)]]
    for system in systems:
        cells = [
            format(column.measure(system.predict), column.style)
            if system.gives_labels or not column.needs_labels
            else ""
            for column in columns
        ]
        rows.append([system.name, *cells])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _file(help: str) -> object:
    return typer.Option(exists=True, dir_okay=False, help=help)


def main(
    ec_train: Annotated[Path | None, _file("SemEval-2018 E-c, to train TF-IDF on.")] = None,
    ec_dev: Annotated[Path | None, _file("SemEval-2018 E-c, to score.")] = None,
    emoevent: Annotated[Path | None, _file("EmoEvent, to score.")] = None,
    goemotions: Annotated[Path | None, _file("A split, with labels.txt beside it.")] = None,
    intensity: Annotated[Path | None, _file("Posts with an emotion and an intensity.")] = None,
    neutral: Annotated[Path | None, _file("Neutral posts.")] = None,
    trained: Annotated[Path | None, typer.Option(help="A folder from `emotive train`.")] = None,
) -> None:
    """Score every system on each set that is given."""
    columns = list(make_columns(ec_dev, emoevent, goemotions, intensity, neutral))
    if not columns:
        raise typer.BadParameter("Give a set to score, such as --ec-dev.")
    systems = [System("spacy-emotive", ours(Analyzer()))]
    if trained:
        systems.append(System("spacy-emotive, trained", ours(Analyzer.from_disk(trained))))
    systems.append(System("nrclex", nrclex()))
    if intensity:
        systems.append(System("vaderSentiment", vader(), gives_labels=False))
    if ec_train:
        systems.append(System("TF-IDF + logistic regression", tfidf(read_labelled(ec_train))))
    print(markdown_table(systems, columns), NOTES, sep="\n\n")


if __name__ == "__main__":
    run_builder(main)
