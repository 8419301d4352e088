"""The words behind the numbers: what an emotion was about, overall, in a jump and in a group."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from .anonymity import separate_posts
from .common_cues import CommonCue, CueCounter
from .counting import Corpus
from .jumps import Jump
from .quotes import Room, Sample, Sampler
from .stats import Array
from .timeline import Timeline
from .topic_finder import Topic, Topics, without_repeats

TOPICS, CUES = 8, 8
_TOPICS_OF_GROUP = 3
_TOPICS_OF_JUMP, _HASHTAGS_OF_JUMP, _CUES_OF_JUMP, _QUOTES_OF_JUMP = 6, 3, 4, 2
_GIST, _TALK_IN_GIST = 5, 3
_MIN_POSTS_OF_GIST, _MIN_SHARE_OF_GIST = 5, 0.01
_CANDIDATES_FOR_QUOTE = 2000


class Account(NamedTuple):
    """One emotion in some posts.

    own: how many of its posts have it as the writer's own. None if the model does not tell.
    about: its commonest targets or, if the model gives none, what marks its posts.
    """

    sample: Sample
    own: int | None
    about: list[Topic]
    cues: list[CommonCue]

    @property
    def gist(self) -> list[Topic]:
        """The first two topics, if enough posts have them to stand for the emotion."""
        least = max(_MIN_POSTS_OF_GIST, _MIN_SHARE_OF_GIST * self.sample.total)
        return without_repeats([topic for topic in self.about if topic.sample.total >= least])[:2]


class Story(NamedTuple):
    """A jump, and what it was about.

    holds: whether it is found at a stricter and at a looser threshold too.
    talk: what marks all the posts of that time.
    typical: keys of `Report.quotes`.
    """

    jump: Jump
    holds: bool
    account: Account
    talk: list[Topic]
    hashtags: list[Topic]
    typical: list[int]

    @property
    def gist(self) -> list[Topic]:
        """A few words for what happened: what was talked of, and what the emotion was about."""
        leading = without_repeats(self.talk)[:_TALK_IN_GIST]
        return without_repeats([*leading, *self.account.about[:3], *self.talk])[:_GIST]


class Narrator:
    def __init__(self, corpus: Corpus, sampler: Sampler, *, anonymous: bool) -> None:
        self._corpus = corpus
        self._sampler = sampler
        self._topics = Topics(corpus, sampler, anonymous=anonymous)
        self.cues = CueCounter(corpus, sampler, anonymous=anonymous)

    def subject(self) -> list[Topic]:
        everything = np.arange(len(self._corpus.census))
        return without_repeats(self._topics.mentioned(everything, _GIST))[:_TALK_IN_GIST]

    def overall(self, label: int) -> Account:
        posts = np.flatnonzero(self._corpus.emotions[:, label])
        cues = self.cues.commonest(label, posts, CUES)
        return self._account(label, posts, Room.SHARES, TOPICS, cues)

    def in_group(self, label: int, is_member: Array) -> Account:
        posts = np.flatnonzero(is_member & self._corpus.emotions[:, label])
        return self._account(label, posts, Room.DETAILS, _TOPICS_OF_GROUP, [])

    def story(self, jump: Jump, timeline: Timeline, *, holds: bool) -> Story:
        during = np.flatnonzero((jump.start <= timeline.step_of) & (timeline.step_of < jump.end))
        posts = during[self._corpus.emotions[during, jump.label]]
        cues = self.cues.commonest(jump.label, posts, _CUES_OF_JUMP)[:_CUES_OF_JUMP]
        account = self._account(jump.label, posts, Room.JUMPS, _TOPICS_OF_JUMP, cues)
        talk = self._topics.mentioned(during, _TOPICS_OF_JUMP)
        hashtags = self._topics.mentioned(during, _HASHTAGS_OF_JUMP, hashtags=True)
        weights = self._topics.weights(posts)
        typical = self._typical(jump.label, posts, weights, [*account.about, *talk])
        return Story(jump, holds, account, talk, hashtags, self._sampler.keep(typical))

    def _account(
        self, label: int, posts: Array, room: Room, topics: int, cues: list[CommonCue]
    ) -> Account:
        own = None if self._corpus.own is None else int(self._corpus.own[posts, label].sum())
        about = self._topics.about(label, posts, topics)
        return Account(self._sampler.draw(posts, room), own, about, cues)

    def _typical(self, label: int, posts: Array, weights: Array, topics: list[Topic]) -> list[int]:
        """Posts that clearly have the emotion, and say what most of its posts say and little else.

        The weightiest topics count for most, or the many words of one repeated joke would win.
        """
        corpus, posts = self._corpus, posts[:_CANDIDATES_FOR_QUOTE]
        mentions, names = corpus.mentions[posts], {word for t in topics for word in t.words}
        held = np.unique(mentions.indices)
        is_topic = np.zeros(len(weights))
        is_topic[[word for word in held if corpus.words[word] in names]] = 1
        fit = mentions @ (is_topic * weights**2) / np.sqrt(np.diff(mentions.indptr) + 4)
        scores = corpus.scores[posts, label]
        is_clear = scores >= np.median(scores)
        if corpus.own is not None:
            is_clear &= corpus.own[posts, label]
        ranked = posts[np.lexsort((-scores, -fit * scores, ~is_clear))].tolist()
        return list(islice(separate_posts(corpus.census, ranked), _QUOTES_OF_JUMP))
