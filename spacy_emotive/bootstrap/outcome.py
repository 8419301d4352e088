"""What a run did, in words for the user."""

from collections import Counter
from dataclasses import dataclass, field

from spacy_emotive.hashtags.lists import HashtagLists
from spacy_emotive.util.wording import counted

from .presets import Settings
from .seeds import Start

FEW_HASHTAGS = 50
EXAMPLES_SHOWN = 5
NEAR_MISSES_SHOWN = 10


@dataclass
class Outcome:
    """The figures of a run, and the lists that it learned.

    pool_size: the posts that passed the filters and have a hashtag.
    candidates: the unlisted hashtags that were common enough to be judged.
    labelled: each class's training posts in the first round.
    inherited: the hashtags that came from the lists that were extended.
    tuned: the size picked for each list.
    without_cue: the learned hashtags in which the ontology finds no cue.
    """

    settings: Settings
    pool_size: int
    left_out: Counter[str]
    candidates: int
    labelled: dict[str, int]
    views: list[str]
    start: Start
    inherited: int
    resumed_after: int
    rounds: int = 0
    lists: HashtagLists = field(default_factory=dict)
    tuned: dict[str, int] | None = None
    without_cue: list[str] = field(default_factory=list)
    near_misses: HashtagLists = field(default_factory=dict)

    @property
    def learned(self) -> HashtagLists:
        return {hashtag: item for hashtag, item in self.lists.items() if item.round}

    @property
    def can_learn(self) -> bool:
        return self.candidates > 0 and len(self._thin_classes()) < len(self.labelled)

    def why_nothing(self) -> str:
        if not self.pool_size:
            cause = "no usable post has a hashtag"
        elif len(self._thin_classes()) == len(self.labelled):
            cause = "every class has too few posts"
        elif not self.candidates:
            settings = self.settings
            cause = (
                f"no unlisted hashtag of {settings.min_length} to {settings.max_length} characters "
                f"is in {counted(settings.min_posts, 'post')} or more, copies aside"
            )
        else:
            cause = f"none of the {self.candidates:,} unlisted hashtags scored well enough"
        thin = self._thin_message() if self.pool_size else []
        return "\n".join([f"Nothing to learn from: {cause}.", self._posts_message(), *thin])

    def summary(self) -> list[str]:
        learned = self.learned
        lines = [self._posts_message(), f"Judged each hashtag by {_and(self.views)}."]
        if self.resumed_after:
            lines.append(f"Resumed after round {self.resumed_after}.")
        lines += self._classes_message() + self._learned_message() + self._thin_message()
        if (review := self.start.review).verdicts:
            accepted = counted(len(review.accepted), "hashtag")
            lines.append(
                f"Listed the {accepted} that you accepted, and left out {len(review.refused):,}."
            )
        if self.tuned is not None:
            sizes = ", ".join(f"{label} {size}" for label, size in self.tuned.items())
            lines.append(f"Sizes picked on the labelled posts: {sizes}.")
            if untuned := [label for label in self.labelled if label not in self.tuned]:
                lines.append(f"Kept all for {_and(untuned)}: no labelled post could tell.")
        elif len(learned) < FEW_HASHTAGS:
            lines.append("There was little to learn. More posts would give longer lists.")
        if self.inherited:
            used = sum(item.posts > 0 for item in self.lists.values() if not item.round)
            lines.append(
                f"Kept the seeds and the model's {self.inherited:,} other listed hashtags; "
                f"these posts use {used:,} of them."
            )
        if self.near_misses and len(learned) < FEW_HASHTAGS:
            lines.append("The best candidates that fell short:")
            shown = list(self.near_misses.items())[:NEAR_MISSES_SHOWN]
            width = max(len(hashtag) for hashtag, _ in shown)
            lines += (
                f"  {hashtag:{width}}  {item.emotion}, {item.score:.2f}, "
                f"{counted(item.posts, 'post')}"
                for hashtag, item in shown
            )
        return lines

    def _classes_message(self) -> list[str]:
        labels, added = list(self.start.model.labels), list(self.start.added)
        if dropped := list(self.start.dropped):
            return [
                f"Replaced the model's classes with {_and(labels)}. "
                f"It no longer finds {_and(dropped)}."
            ]
        if added:
            kept = [label for label in labels if label not in added]
            return [
                f"Added {_and(added)} to the model's classes. It still finds {_and(kept)}. "
                "--replace-classes would keep only those of the seeds."
            ]
        return []

    def _learned_message(self) -> list[str]:
        learned, candidates = self.learned, counted(self.candidates, "candidate")
        if not self.rounds:
            return [f"Learned no new hashtag: of {candidates}, none scored well enough."]
        lines = [
            f"Learned {counted(len(learned), 'hashtag')} in {counted(self.rounds, 'round')}, "
            f"out of {candidates}:"
        ]
        width = max(map(len, self.labelled))
        for label in self.labelled:
            own = [hashtag for hashtag, item in learned.items() if item.emotion == label]
            lines.append(f"  {label:{width}} {len(own):5,}  {' '.join(own[:EXAMPLES_SHOWN])}")
        examples = " ".join(self.without_cue[:EXAMPLES_SHOWN])
        count = f"{len(self.without_cue):,} of them"
        lines.append(
            f"The ontology finds no cue in {count}: {examples}"
            if examples
            else "The ontology finds a cue in each of them."
        )
        return [line.rstrip() for line in lines]

    def _posts_message(self) -> str:
        message = f"Used {counted(self.pool_size, 'post')} with a hashtag."
        reasons = [f"{count:,} {reason}" for reason, count in self.left_out.most_common()]
        return f"{message} Left out {_and(reasons)}." if reasons else message

    def _thin_classes(self) -> list[str]:
        least = self.settings.min_class_posts
        return [f"{label} ({count})" for label, count in self.labelled.items() if count < least]

    def _thin_message(self) -> list[str]:
        if not (thin := self._thin_classes()):
            return []
        return [
            f"Too few posts to learn {_and(thin)}: a class needs {self.settings.min_class_posts}. "
            "Add posts, or seeds that these posts use."
        ]


def _and(items: list[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else items[0]
