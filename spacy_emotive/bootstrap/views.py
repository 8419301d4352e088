"""The default method: a hashtag is judged by its posts, its words and the way it is used."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from spacy_emotive.hashtags.lists import HashtagLists, Listed
from spacy_emotive.util.wording import counted

from .corpus import Corpus
from .encoder import EvidenceEncoder
from .exclusions import Exclusions
from .likeness import MOST_GAIN, WordClassifier
from .model_view import ModelView, Rows
from .presets import Settings
from .priors import LEAST_POSTS, Priors, english_priors
from .rounds import REJECTED, Candidates, Flags, Progress, Scores
from .seeds import Start

# The model reads this many posts of a candidate, and then more if it is within reach of the list.
FIRST_LOOK, SECOND_LOOK = 6, 12
REACH = 0.1

# The model's score at which a hashtag's words are worth as much as a sure cue.
CLEAR_WORDS = 0.6
# What they are worth at most for a class that the model does not know.
BEST_GUESS = 0.3
# The share of a cue's worth that rests on the model, where other words stand beside it.
DOUBT = 0.3
# A hashtag with no cue has to do better, and its posts must show the emotion by themselves.
UNREAD_COST, LEAST_USE = 0.27, 0.3
# Topics are noun phrases. So is #myhero, but its words are emotional.
NAMING_COST = 0.25
# The commoner an emotion is in all posts, the more hashtags reach it by chance.
CHANCE_COST = 0.3

NEAR_MISS_REACH, NEAR_MISSES_READ, NEAR_MISSES = 0.4, 1000, 50


@dataclass
class Evidence:
    """By candidate and class. What the model has not read yet is taken to be all that it could be.

    likeness, guess: the word classifier's gains for its posts and for its words.
    words, gain: the model's score for its words, and its gain for the posts.
    posts_read, posts_found: how many posts the model read, and in how many it found the class.
    """

    likeness: Scores
    guess: Scores
    words: Scores
    gain: Scores
    posts_read: Rows
    posts_found: Rows


class ViewsJudge:
    """`encoder` is the one that read the corpus. `on_scored` is told of the model's progress."""

    def __init__(
        self,
        corpus: Corpus,
        start: Start,
        encoder: EvidenceEncoder,
        settings: Settings,
        on_scored: Callable[[int], object],
    ) -> None:
        self._classes = classes = start.classes
        self._settings = settings
        markers = Exclusions(start.excluded.sarcasm)
        insincere = corpus.tagged @ np.array([tag in markers for tag in corpus.hashtags]) > 0
        self._classifier = classifier = WordClassifier(
            corpus, classes, encoder, insincere, settings
        )
        self.candidates = candidates = Candidates(corpus, classifier.pool, settings, start.excluded)
        self._model = ModelView(
            start.model, classes, candidates, encoder.texts, insincere, on_scored
        )
        self._spells = settings.lang == "en" and bool(candidates.hashtags)
        if self._spells:
            words = start.model.classifier.word_rows if start.model.classifier else ()
            self._priors = english_priors(corpus, candidates, classes, encoder, classifier, words)
        else:
            self._priors = Priors.blank(corpus, candidates, len(classes))
        name = "the context model" if start.model.reads_context else "the fast model"
        readers = {
            "the ontology": [name for name in classes if name in encoder.known_emotions],
            name: [name for name, known in zip(classes, self._model.knows, strict=True) if known],
        }
        self.views = ["its posts", *["its spelling"] * self._spells]
        for reader, known in readers.items():
            if known:
                others = [name for name in classes if name not in known]
                self.views.append(f"{reader} (not for {', '.join(others)})" if others else reader)

    def label(self, harvested: Flags) -> Flags:
        return self._classifier.label(harvested)

    def score(self, labels: Flags, progress: Progress) -> Scores:
        progress.weights = self._classifier.train(labels, progress.weights)
        wanted = self._start_judging(progress) & ~self._priors.too_rare
        scores = self._read(wanted, self._settings.min_score)
        is_clear = _leads(scores) >= self._settings.margin
        return np.where(is_clear & ~self._stopped(progress), scores, REJECTED)

    def reason(self, row: int, column: int) -> str:
        evidence, priors, cell = self._evidence, self._priors, (row, column)
        parts = ["Has a cue."] if priors.cue[cell] else ["No cue."] if priors.unread[cell] else []
        if self._model.knows[column]:
            if self._spells:
                parts.append(f"Its words score {evidence.words[cell]:.2f}.")
            parts.append(
                f"The model finds {self._classes[column]} in {evidence.posts_found[cell]} "
                f"of {counted(evidence.posts_read[row], 'post')} read."
            )
        return " ".join([*parts, f"Likeness to the list's posts: {evidence.likeness[cell]:.2f}."])

    def near_misses(self, labels: Flags, progress: Progress) -> HashtagLists:
        settings, counts = self._settings, self.candidates.counts
        if progress.weights is None:
            return {}
        wanted = self._start_judging(progress)
        hopes = np.where(wanted, self._scores(), REJECTED).max(axis=1)
        least = settings.min_score - NEAR_MISS_REACH
        wanted[self._ranked(hopes, least)[NEAR_MISSES_READ:]] = False
        scores = self._read(wanted, least)
        best, leads = scores.max(axis=1), _leads(scores)
        misses = {}
        for row in self._ranked(best, least)[:NEAR_MISSES]:
            column = scores[row].argmax()
            shortfalls = {
                f"Needs {LEAST_POSTS} posts.": self._priors.too_rare[row, column],
                f"Scores under {settings.min_score}.": best[row] < settings.min_score,
                "Another class is close.": leads[row, column] < settings.margin,
                "Its class has too few posts.": labels[:, column].sum() < settings.min_class_posts,
            }
            why = [text for text, holds in shortfalls.items() if holds] or ["Its list had ended."]
            reason = " ".join([*why, self.reason(row, column)])
            misses[self.candidates.hashtags[row]] = Listed(
                self._classes[column], round(best.item(row), 3), 0, counts.item(row), reason
            )
        return misses

    def _ranked(self, scores: Scores, least: float) -> Rows:
        """Those that score `least`. The ones that the ontology can read anyway go last."""
        order = np.lexsort([-scores, self._priors.cue.any(axis=1)])
        return order[scores[order] >= least]

    def _start_judging(self, progress: Progress) -> Flags:
        """Take the word classifier's evidence, and give the places that are still to be had."""
        assert progress.weights is not None
        priors, shape = self._priors, self._priors.cue.shape
        likeness, guess = self._classifier.likeness(
            self.candidates, priors.spelled, progress.weights
        )
        unseen = np.zeros(shape[0], np.intp), np.zeros(shape, np.intp)
        self._evidence = Evidence(
            likeness, guess, np.ones(shape), np.full(shape, MOST_GAIN), *unseen
        )
        is_listed = np.array([tag in progress.lists for tag in self.candidates.hashtags], bool)
        return ~priors.barred & ~is_listed[:, None]

    def _read(self, wanted: Flags, least: float) -> Scores:
        """Score these places. Each step reads more, of those that may still score `least`."""
        model, evidence = self._model, self._evidence
        is_left = np.ones(len(wanted), bool)

        def hopeful(least: float) -> Rows:
            is_left[:] &= ((self._scores() >= least) & wanted).any(axis=1)
            return is_left.nonzero()[0]

        if model.knows.any():
            if self._spells:
                rows = hopeful(least)
                evidence.words[rows] = model.read_words(rows)
            for most, reach in [(FIRST_LOOK, 0), (SECOND_LOOK, REACH)]:
                if len(rows := hopeful(least - reach)):
                    reading = model.read_posts(rows, most)
                    evidence.gain[rows], evidence.posts_found[rows] = reading.gain, reading.found
                    evidence.posts_read[rows] = reading.posts
        return np.where(wanted & is_left[:, None], self._scores(), REJECTED)

    def _scores(self) -> Scores:
        evidence, priors, knows = self._evidence, self._priors, self._model.knows
        use = np.where(knows, (evidence.gain + evidence.likeness) / 2, evidence.likeness)
        # Posts that outdo a seed's can make up for plain words, but not for the signs of a topic.
        use = np.minimum(use, np.where(priors.unread & ~priors.naming, MOST_GAIN, 1))
        words = np.minimum(np.sqrt(evidence.words / CLEAR_WORDS), 1)
        doubt = DOUBT * (1 - words) * (knows & ~priors.whole)
        words = np.where(knows, words, BEST_GUESS * evidence.guess) * self._spells
        spelling = np.where(priors.cue > 0, priors.cue * (1 - doubt), words)
        unread_cost = (
            UNREAD_COST
            + np.maximum(LEAST_USE - use, 0)
            + NAMING_COST * priors.naming * (1 - words)
            + CHANCE_COST * self._model.average
        )
        return np.minimum((use + spelling) / 2 - priors.cost - priors.unread * unread_cost, 1)

    def _stopped(self, progress: Progress) -> Flags:
        """A list ends with the first round that adds nothing to it."""
        grown = {item.emotion for item in progress.lists.values() if item.round == progress.round}
        return np.array([progress.round > 0 and name not in grown for name in self._classes])


def _leads(scores: Scores) -> Scores:
    """How far each score is above its hashtag's second best, or above 0."""
    return scores - np.sort(np.pad(scores, [(0, 0), (2, 0)]), axis=1)[:, [-2]]
