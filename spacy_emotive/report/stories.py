"""The words behind the numbers: cues, what a jump was about, and example posts."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime, tzinfo
from functools import cache
from typing import NamedTuple

import numpy as np

from spacy_emotive.analyzer import Analyzer
from spacy_emotive.census.post_words import words_of
from spacy_emotive.engine.analysis import Analysis
from spacy_emotive.text.tokenizer import split_contraction

from .counting import Corpus
from .jumps import Jump
from .stats import Array, keyness
from .timeline import Timeline

_SAMPLE_INSIDE, _SAMPLE_OUTSIDE = 2000, 10_000
_MIN_POSTS_WITH_WORD = 3
_MIN_KEYNESS = 6.63  # p = 0.01 for one word: a bar for the ranking, not a test
_MAX_WORD_LENGTH = 40
_WORDS, _HASHTAGS, _CUES, _QUOTES = 8, 4, 5, 2


class CommonCue(NamedTuple):
    """A term, the way in which it was most often written, and the number of posts that hold it."""

    text: str
    term: str
    posts: int


class Example(NamedTuple):
    analysis: Analysis
    time: datetime | None
    group: str


class Story(NamedTuple):
    """A jump, and what sets its posts apart from those of other times."""

    jump: Jump
    words: list[str]
    hashtags: list[str]
    cues: list[str]
    examples: list[Example]


class Evidence:
    def __init__(self, corpus: Corpus, analyzer: Analyzer, zone: tzinfo) -> None:
        self._corpus = corpus
        self._analyzer = analyzer
        self._zone = zone
        self._wording_labels = np.array([wording.label for wording in corpus.wordings], int)

    def cues(self, label: int, among: Array | None = None) -> list[CommonCue]:
        """The terms behind an emotion, commonest first. `among` is a mask of posts."""
        rows = self._cue_rows(label)
        counts = np.bincount(rows[:, 1] if among is None else rows[among[rows[:, 0]], 1])
        texts: dict[str, Counter[str]] = defaultdict(Counter)
        for number in np.flatnonzero(counts).tolist():
            wording = self._corpus.wordings[number]
            texts[wording.term][wording.text] = int(counts[number])
        cues = (CommonCue(t.most_common(1)[0][0], term, t.total()) for term, t in texts.items())
        return sorted(cues, key=lambda cue: (-cue.posts, cue.text))

    def posts_with_cue(self, label: int) -> int:
        return len(np.unique(self._cue_rows(label)[:, 0]))

    def examples(self, size: int) -> list[Example]:
        """A sample of each emotion, of posts with none, and of posts with a negated cue, mixed."""
        emotions = self._corpus.emotions
        commonest_first = np.argsort(-emotions.sum(axis=0), kind="stable")
        kinds = [emotions[:, label] for label in commonest_first]
        kinds += [self._corpus.has_negated_cue, emotions.sum(axis=1) == 0]
        samples = [np.flatnonzero(kind)[:size].tolist() for kind in kinds]
        in_turns = (post for turn in range(size) for s in samples for post in s[turn : turn + 1])
        return self._quoted(dict.fromkeys(in_turns))

    def story(self, jump: Jump, timeline: Timeline, *, quote: bool) -> Story:
        during = (jump.start <= timeline.step_of) & (timeline.step_of < jump.end)
        inside = np.flatnonzero(during & self._corpus.emotions[:, jump.label])[:_SAMPLE_INSIDE]
        outside = np.flatnonzero(~during & (timeline.step_of >= 0))[:_SAMPLE_OUTSIDE]
        analyses = self._analyzer.pipe([self._corpus.census.text(post) for post in inside])
        topics = dict(zip(inside.tolist(), map(_words_beside_cues, analyses), strict=True))
        ranked = self._key_words(topics.values(), outside)
        words = [word for word in ranked if word[0].isalnum()][:_WORDS]
        hashtags = [word for word in ranked if word[0] == "#"][:_HASHTAGS]
        cues = [cue.text for cue in self.cues(jump.label, during)[:_CUES]]
        typical = _most_typical(topics, {*words, *hashtags}) if quote else []
        return Story(jump, words, hashtags, cues, self._quoted(typical))

    def _cue_rows(self, label: int) -> Array:
        rows = self._corpus.cues
        return rows[self._wording_labels[rows[:, 1]] == label]

    def _key_words(self, inside: Collection[set[str]], outside: Array) -> list[str]:
        here = Counter(word for words in inside for word in words)
        lang = self._analyzer.lang
        common = {word for word, posts in here.items() if posts >= _MIN_POSTS_WITH_WORD}
        words = sorted(word for word in common if _could_be_topic(word, lang))
        texts = map(self._corpus.census.text, outside)
        elsewhere = Counter(word for text in texts for word in common.intersection(words_of(text)))
        hits, other_hits = (np.array([found[w] for w in words]) for found in (here, elsewhere))
        scores = keyness(hits, len(inside), other_hits, len(outside))
        return [words[at] for at in np.argsort(-scores, kind="stable") if scores[at] > _MIN_KEYNESS]

    def _quoted(self, posts: Iterable[int]) -> list[Example]:
        corpus = self._corpus.census
        return [
            Example(
                self._analyzer(corpus.text(post)),
                None
                if np.isnan(corpus.times[post])
                else datetime.fromtimestamp(corpus.times[post], self._zone),
                corpus.group_names[corpus.groups[post]],
            )
            for post in posts
        ]


def _words_beside_cues(analysis: Analysis) -> set[str]:
    """Cues say which emotion it was. The other words, and all hashtags, say what it was about."""
    cue_words = {word for cue in analysis.cues for word in words_of(cue.text) if word[0] != "#"}
    return set(words_of(analysis.text)) - cue_words


def _could_be_topic(word: str, lang: str | None) -> bool:
    is_contraction = word[0] != "#" and len(split_contraction(word)) > 1
    return (
        1 < len(word) <= _MAX_WORD_LENGTH and not is_contraction and word not in _stop_words(lang)
    )


def _most_typical(posts: dict[int, set[str]], key_words: set[str]) -> list[int]:
    """Each post holds the most key words that the ones before it lack."""
    chosen: list[int] = []
    for _ in range(min(_QUOTES, len(posts))):
        held = {post: len(words & key_words) for post, words in posts.items() if post not in chosen}
        chosen.append(max(held, key=held.__getitem__))
        key_words = key_words - posts[chosen[-1]]
    return chosen


@cache
def _stop_words(lang: str | None) -> Collection[str]:
    from spacy.util import get_lang_class

    try:
        return get_lang_class(lang or "xx").Defaults.stop_words
    except ImportError:  # spaCy does not know the language
        return ()
