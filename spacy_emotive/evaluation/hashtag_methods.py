"""The eight ways of labelling posts that Qadir and Riloff (2013) compare, and the ontology's."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from scipy import sparse

from spacy_emotive.analyzer import Analyzer
from spacy_emotive.bootstrap.paper import UnigramEncoder, paper_classifier
from spacy_emotive.bootstrap.presets import PRESETS, Method
from spacy_emotive.engine.model import Model
from spacy_emotive.hashtags.lists import HashtagLists
from spacy_emotive.text.normal import plain_letters
from spacy_emotive.text.words import is_hashtag

PAPER = PRESETS[Method.PAPER]
SUBSET_SIZE = 50

UNIGRAMS = "unigram classifier (UC)"
UNION_WITH_LISTS = "UC or list look-up"

# The labels of each post.
Answers = list[set[str]]


def tokenize(texts: Sequence[str]) -> list[list[str]]:
    """Each text's words and hashtags, as the paper's classifiers see them."""
    encoder = UnigramEncoder()
    posts, columns = encoder.encode(texts)
    words = list(encoder.vocabulary)
    tokens: list[list[str]] = [[] for _ in texts]
    for post, column in zip(posts.tolist(), columns.tolist(), strict=True):
        tokens[post].append(words[column])
    return tokens


def paper_methods(
    tokens: Sequence[Sequence[str]],
    gold: Answers,
    folds: Sequence[int],
    classes: Sequence[str],
    lists: HashtagLists,
    seeds: HashtagLists,
) -> dict[str, Answers]:
    """Each method's answers. A classifier answers for a post without having seen its fold."""
    unigrams = _matrix(tokens)

    def classify(*features: Iterable[Iterable[Hashable]]) -> Answers:
        matrix = sparse.hstack([unigrams, *map(_matrix, features)], "csr")
        return cross_validate(matrix, gold, folds, classes)

    by_unigrams = classify()
    by_seeds = _look_up(tokens, {hashtag: item.emotion for hashtag, item in seeds.items()})
    by_lists = _look_up(tokens, {hashtag: item.emotion for hashtag, item in lists.items()})
    return {
        UNIGRAMS: by_unigrams,
        "UC + bigrams": classify(map(pairwise, tokens)),
        "UC + list features": classify(map(sorted, by_lists)),
        "UC + list subset features": classify(map(sorted, _look_up(tokens, subsets(lists, seeds)))),
        "seed look-up": by_seeds,
        "list look-up": by_lists,
        "UC or seed look-up": list(map(set.union, by_unigrams, by_seeds)),
        UNION_WITH_LISTS: list(map(set.union, by_unigrams, by_lists)),
    }


def ontology_methods(texts: Sequence[str], model: Model, lists: HashtagLists) -> dict[str, Answers]:
    """The emotions of the cues that the ontology finds, without the lists and with them."""
    in_hashtags, in_posts = {}, {}
    for name, hashtags in {"ontology": {}, "ontology + lists": lists}.items():
        analyzer = Analyzer.from_model(replace(model, hashtags=hashtags, classifier=None))
        felt = [[cue for cue in result.cues if not cue.negated] for result in analyzer.pipe(texts)]
        in_hashtags[f"hashtags: {name}"] = [
            {cue.emotion for cue in cues if is_hashtag(plain_letters(cue.text))} for cues in felt
        ]
        in_posts[f"whole post: {name}"] = [{cue.emotion for cue in cues} for cues in felt]
    return in_hashtags | in_posts


def subsets(lists: HashtagLists, seeds: HashtagLists) -> dict[str, str]:
    """Each hashtag's part of its list: the seeds are one, and so is each 50 in the list's order."""
    sizes: Counter[str] = Counter()
    parts = {}
    for hashtag, item in lists.items():
        if hashtag in seeds:
            parts[hashtag] = f"{item.emotion} seeds"
        else:
            parts[hashtag] = f"{item.emotion} {sizes[item.emotion] // SUBSET_SIZE}"
            sizes[item.emotion] += 1
    return parts


def cross_validate(
    matrix: sparse.csr_array, gold: Answers, folds: Sequence[int], classes: Sequence[str]
) -> Answers:
    answers: Answers = [set() for _ in gold]
    truth = np.array([[label in labels for label in classes] for labels in gold])
    classifier = paper_classifier(PAPER)
    for fold in set(folds):
        held_out = np.equal(folds, fold)
        known = matrix[~held_out].sum(axis=0) >= PAPER.min_word_posts
        train, test = matrix[~held_out][:, known], matrix[held_out][:, known]
        for label, positive in zip(classes, truth[~held_out].T, strict=True):
            if known.any() and positive.any() and not positive.all():
                chosen = classifier.fit(train, positive).predict(test)
            else:  # nothing to tell the posts apart by, so all get the commoner answer
                chosen = np.full(test.shape[0], positive.mean() > 0.5)
            for post in held_out.nonzero()[0][chosen]:
                answers[post].add(label)
    return answers


def _look_up(tokens: Sequence[Sequence[str]], table: Mapping[str, str]) -> Answers:
    return [{table[token] for token in post if token in table} for post in tokens]


def _matrix(features: Iterable[Iterable[Hashable]]) -> sparse.csr_array:
    """1 where a post has a feature."""
    numbers: dict[Hashable, int] = {}
    columns, edges = [], [0]
    for post in features:
        columns += [numbers.setdefault(feature, len(numbers)) for feature in dict.fromkeys(post)]
        edges.append(len(columns))
    cells = (np.ones(len(columns)), np.array(columns, np.int32), np.array(edges, np.int32))
    return sparse.csr_array(cells, shape=(len(edges) - 1, len(numbers)))
