"""All that a report says."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from spacy_emotive.census import LeftOut
from spacy_emotive.measures.intervals import Shares, wilson
from spacy_emotive.posts import STDIN
from spacy_emotive.util.wording import counted
from spacy_emotive.validation import LabelFindings, Validation

from .groups import Groups
from .quotes import Quote, Sample
from .report_options import Mark, ReportOptions
from .stats import Array
from .stories import Account, Story
from .timeline import Timeline
from .topic_finder import Topic

STORIES_IN_BRIEF = 4


@dataclass
class Report:
    """Emotions go by their place in `labels`, in arrays and as the keys of dicts.

    shown: the emotions that the user wants to see.
    has_targets: whether the model tells whose a feeling is, and what it is about.
    posts: how many count, which is the denominator of the overall shares.
    hits: how many of those have each emotion.
    period: the times of the first and last post.
    subject: what marks all the posts.
    neutral, negated: the posts with no emotion, and those with a negated cue.
    stories: in order of time.
    group_accounts, group_timelines: one for each of the largest groups.
    validation: what the coded sheets show, if there are any.
    quotes: every post of every sample, by its number.
    """

    options: ReportOptions
    settings: dict[str, str]
    files: list[str]
    labels: tuple[str, ...]
    shown: list[int]
    threshold: float
    own_only: bool
    has_targets: bool
    read: int
    broken_lines: int
    left_out: Counter[LeftOut]
    posts: int
    posts_without_time: int
    hits: Array
    period: tuple[datetime, datetime] | None
    subject: list[Topic]
    accounts: dict[int, Account]
    posts_with_cue: dict[int, int]
    neutral: Sample
    negated: Sample
    timeline: Timeline | None
    step_samples: dict[int, list[Sample]]
    stories: list[Story]
    groups: Groups | None
    group_accounts: list[dict[int, Account]]
    group_timelines: list[Timeline]
    validation: Validation | None
    quotes: dict[int, Quote]

    @property
    def title(self) -> str:
        first, *others = self.files
        source = counted(self.posts, "post") if others or first == STDIN else Path(first).name
        return self.options.title or f"Emotions in {source}"

    @property
    def posts_with_emotion(self) -> int:
        return self.posts - self.neutral.total

    @property
    def shares(self) -> Shares:
        return wilson(self.hits, self.posts)

    @property
    def validated(self) -> dict[int, LabelFindings]:
        """The findings for each emotion that the coders used."""
        found = self.validation.by_label.values() if self.validation else ()
        return {label: findings for label, findings in enumerate(found) if findings.labelled}

    @property
    def best_shares(self) -> Shares:
        """The corrected shares where there are any, and else the model's."""
        best = self.shares
        for label, findings in self.validated.items():
            best.share[label], best.low[label], best.high[label] = findings.corrected
        return best

    @property
    def ranking(self) -> list[int]:
        """The emotions that are shown, commonest first."""
        share = self.best_shares.share
        return sorted(self.shown, key=lambda label: -share[label])

    @property
    def found(self) -> list[int]:
        """`ranking`, without the emotions that no post has."""
        return [label for label in self.ranking if self.hits[label]]

    @property
    def numbered_stories(self) -> list[Story]:
        """Those in brief, and then the others. Each lot is in order of time."""
        brief = self.stories_in_brief
        return sorted(self.stories, key=lambda story: all(story is not other for other in brief))

    @property
    def stories_in_brief(self) -> list[Story]:
        """In order of time: the clearest of each emotion if it holds, and then other clear ones."""
        by_p = sorted(self.stories, key=lambda story: story.jump.log_p)
        firsts = {story.jump.label: story for story in reversed(by_p)}
        leading = {story.jump for story in firsts.values() if story.holds}
        jumps = sorted((story.jump for story in by_p), key=lambda jump: jump not in leading)
        return [story for story in self.stories if story.jump in jumps[:STORIES_IN_BRIEF]]

    @property
    def marks(self) -> list[Mark]:
        """Those that fall on the timeline, in order of time."""
        timeline = self.timeline
        return sorted(mark for mark in self.options.marks if timeline and timeline.holds(mark.time))
