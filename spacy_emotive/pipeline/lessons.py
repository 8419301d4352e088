"""What `emotive` is shown of `doc.cats` during spaCy's training, and the model that it makes."""

import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from spacy.training import Example

from spacy_emotive.engine.model import Model
from spacy_emotive.errors import EmotiveError
from spacy_emotive.measures.gold import count_labels, gold_label, gold_labels, listed_counts
from spacy_emotive.training.doc_bins import labels_of_cats
from spacy_emotive.training.labelled import Labelled, label_names, too_rare
from spacy_emotive.util.label_names import plain_label

# While examples still arrive, the model is made anew only when they have grown by this factor.
GROWTH = 1.25
FIRST_EXAMPLES = 50


class Lessons:
    """The model is always fitted to all examples at once, from the one that they first met.

    labels: the cats to learn. By default all of them, if any is one of the model's labels.
    """

    def __init__(self, name: str, base: Model, labels: Sequence[str] | None = None) -> None:
        self._name = name
        self._base = base
        self._names = base.emotion_names
        self._labels = gold_labels(labels or (), self._names)
        self._examples: Counter[tuple[str, tuple[tuple[str, float], ...]]] = Counter()
        self._learned = 0
        self._has_seen_all = False

    def add(self, examples: Iterable[Example], *, is_whole: bool = False) -> None:
        """One batch, or a whole corpus. What an earlier one held is not counted again."""
        docs = (example.reference for example in examples)
        given = Counter((doc.text, tuple(sorted(doc.cats.items()))) for doc in docs)
        named = gold_labels({name for _, cats in given for name, _ in cats}, self._names)
        # Data for other components, which may be an endless stream, is not kept.
        if self._examples or named.intersection(self._labels or self._base.labels):
            new = {example: n for example, n in given.items() if example not in self._examples}
            self._has_seen_all = is_whole or not new
            self._examples.update(new)

    @property
    def is_due(self) -> bool:
        count = len(self._examples)
        has_grown = count >= max(GROWTH * self._learned, FIRST_EXAMPLES)
        return count > self._learned and (has_grown or self._has_seen_all)

    def learn(self, current: Model) -> Model:
        """`current` with a new classifier, or as it is if the examples cannot be learned."""
        self._learned = len(self._examples)
        base = replace(current, labels=self._base.labels, classifier=self._base.classifier)
        from spacy_emotive.training.train import train  # SciPy is slow to import

        try:
            return train(base, self._labelled(base), keep_context=True).model
        except EmotiveError as error:
            # An error would end the training of other components, and more examples may come.
            warnings.warn(f"{self._name} has not learned from `doc.cats`. {error}", stacklevel=1)
            return current

    def _labelled(self, base: Model) -> Labelled:
        def is_wanted(name: str) -> bool:
            return not self._labels or gold_label(name, self._names) in self._labels

        every = [(text, dict(cats)) for text, cats in self._examples.elements() if text.strip()]
        posts = Labelled([], [])
        for (text, _), names in zip(every, labels_of_cats([x for _, x in every]), strict=True):
            if names is not None:
                posts.texts.append(text)
                posts.gold.append(gold_labels(map(plain_label, filter(is_wanted, names)), {}))
        posts = posts.renamed(label_names(posts, base))
        if rare := too_rare(count_labels(posts.gold), base):
            message = f"{self._name} leaves out labels with too few Docs: {listed_counts(rare)}."
            warnings.warn(message, stacklevel=1)
        return posts._replace(gold=[labels - rare.keys() for labels in posts.gold])
