"""From the labels in a user's file to a model's labels."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from spacy_emotive.errors import EmotiveError
from spacy_emotive.posts import Post
from spacy_emotive.util.label_names import plain_label
from spacy_emotive.util.wording import counted, suggestion

NEUTRAL_NAMES = {"neutral", "none", "other", "others", "no emotion", "no_emotion", "no-emotion"}
MAX_LISTED = 30


def gold_label(name: str, emotion_names: Mapping[str, str]) -> str:
    """The model's label for a name in any case. A name that it does not know is kept."""
    name = " ".join(name.lower().split())
    return emotion_names.get(name, name)


def gold_labels(names: Iterable[str], emotion_names: Mapping[str, str]) -> set[str]:
    """The labels that a post's names stand for; none if it is neutral."""
    return {gold_label(name, emotion_names) for name in names} - NEUTRAL_NAMES


def post_labels(post: Post, emotion_names: Mapping[str, str]) -> set[str]:
    """As `gold_labels`, but a name that cannot be a label is an error."""
    try:
        return gold_labels(map(plain_label, post.labels or ()), emotion_names)
    except EmotiveError as error:
        raise EmotiveError(f"{post.file}, line {post.line}: {error}") from None


def count_labels(gold: Iterable[Collection[str]]) -> Counter[str]:
    return Counter(label for labels in gold for label in labels)


def used_labels(counts: Mapping[str, int], labels: Sequence[str]) -> list[str]:
    """Those of a model's labels that the file uses. The file says nothing about the others."""
    return [label for label in labels if label in counts]


def unknown_labels(counts: Mapping[str, int], labels: Collection[str]) -> dict[str, int]:
    return {label: count for label, count in counts.items() if label not in labels}


def rare_labels(counts: Mapping[str, int], minimum: int) -> dict[str, int]:
    return {label: count for label, count in counts.items() if count < minimum}


def listed_counts(counts: Mapping[str, int], known: Collection[str] = ()) -> str:
    """Such as "trust (12 posts), angr (1 post) (did you mean 'anger'?)", the commonest first."""
    ordered = sorted(counts, key=lambda label: (-counts[label], label))
    items = [
        f"{label} ({counted(counts[label], 'post')}){suggestion(label, known)}"
        for label in ordered[:MAX_LISTED]
    ]
    hidden = len(ordered) - MAX_LISTED
    return ", ".join(items) + (f" and {hidden:,} more" if hidden > 0 else "")
