"""Runs the ontology and the hashtag lists over a batch, and prepares it for the classifier."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_emotive.classifiers.context import ContextClassifier
from spacy_emotive.classifiers.passages import CUE_KINDS, Passages
from spacy_emotive.matcher.match import Match
from spacy_emotive.matcher.matcher import Matcher
from spacy_emotive.ontology.entries import FROM_HASHTAG_LIST, TERM, Entry
from spacy_emotive.text.stream import EDGE_ROW, StreamReader, WordIds, WordStream
from spacy_emotive.text.words import SENTENCE_END, hashtag_end

from .model import Model
from .traits import cue_kind, word_traits

LIST_STRENGTH = 3.0

# The longest tweets are still scored whole.
LONGEST_WHOLE_TEXT = 80
SHORTEST_PASSAGE = 8


class Findings(NamedTuple):
    """What the rules found in one batch.

    cues: the matches that have an emotion, in order.
    passages: what the classifier may see. A text that is not long is one passage.
    first_passages: the number of each text's first passage.
    """

    stream: WordStream
    cues: list[Match]
    passages: Passages
    first_passages: NDArray[np.intp]


class Detector:
    """Finds the cues of a model's ontology and lists.

    word_row: gives a normal word's row in `Passages`. By default, the classifier's.

    `emotions` is the order of `Passages.cues`: the classifier's, then any others.
    """

    def __init__(self, model: Model, word_row: Callable[[str, int], int] | None = None) -> None:
        classifier = model.classifier
        listed = (item.emotion for item in model.hashtags.values())
        known = (*(classifier.cue_labels if classifier else ()), *model.lexicon.labels, *listed)
        self.emotions = tuple(dict.fromkeys([*known, *model.labels]))
        self._columns = {emotion: column for column, emotion in enumerate(self.emotions)}
        self._context = classifier if isinstance(classifier, ContextClassifier) else None
        self._matcher = Matcher(model.lexicon, model.settings)
        self._list_entries = [
            Entry(
                TERM,
                hashtag,
                item.emotion,
                LIST_STRENGTH,
                custom=hashtag in model.own_hashtags,
                source=FROM_HASHTAG_LIST,
            )
            for hashtag, item in model.hashtags.items()
        ]
        # A listed hashtag's key is below zero, where the matcher sees an unknown word.
        list_keys = {hashtag: ~number for number, hashtag in enumerate(model.hashtags)}
        keys, emoticons = self._matcher.keys, model.lexicon.emoticons
        rows = classifier.word_rows if classifier else {}
        word_ids = WordIds(list_keys | keys, self._matcher.affix_key, word_row or rows.get)
        self._reader = StreamReader(word_ids, keys, emoticons)

    def detect(self, texts: Sequence[str]) -> Findings:
        stream = self._reader.read(texts)
        cues, blocked = self._matcher.match(stream, self._add_listed)
        edges = _passage_edges(stream)
        strengths = self._strengths(cues, edges)
        if self._context:
            # The context model weighs the bundled rules for itself, but not the user's.
            users = [cue for cue in cues if cue.entry.custom or cue.has_custom_negator]
            rows = _masked(stream, users)
            for match in blocked:
                if match.entry.custom:
                    # It would guess an unknown word from the rest, so this one is not read at all.
                    rows[match.start : match.end] = EDGE_ROW
            traits = word_traits(stream, cues, blocked, self._context.cue_labels)
            passages = Passages(rows, edges, strengths, traits, self._strengths(users, edges))
        else:
            # The fast one must find no emotion in words that the rules or the user have settled.
            settled = blocked + [cue for cue in cues if cue.negators or cue.entry.custom]
            passages = Passages(_masked(stream, settled), edges, strengths)
        return Findings(stream, cues, passages, edges.searchsorted(stream.text_edges[:-1]))

    def _add_listed(self, stream: WordStream, matches: list[Match]) -> list[Match]:
        """Merge in the listed hashtags. A user's list wins over the ontology, which beats ours."""
        heads = (stream.keys < 0).nonzero()[0]
        if not len(heads):
            return matches
        merged, copied, flags = [], 0, stream.flags.data
        starts = [match.start for match in matches]
        for head, key in zip(heads.tolist(), stream.keys[heads].tolist(), strict=True):
            entry, end = self._list_entries[~key], hashtag_end(flags, head + 1)
            first = bisect_left(starts, head, copied)
            last = bisect_left(starts, end, first)
            merged += matches[copied:first]
            merged += _settle(entry, head, end, matches[first:last])
            copied = last
        return merged + matches[copied:]

    def _strengths(self, cues: list[Match], edges: NDArray[np.intp]) -> NDArray[np.float64]:
        columns, width = self._columns, len(self.emotions)
        shape = (len(edges) - 1, len(CUE_KINDS), width)
        if not cues:
            return np.zeros(shape)
        cells = [cue_kind(cue) * width + columns[cue.entry.emotion] for cue in cues]
        passages = edges[1:].searchsorted([cue.start for cue in cues], "right")
        size = shape[1] * width
        strengths = [cue.strength for cue in cues]
        totals: Any = np.bincount(passages * size + cells, strengths, shape[0] * size)
        return totals.reshape(shape)


def _settle(listed: Entry, head: int, end: int, inside: list[Match]) -> list[Match]:
    """What stands of a listed hashtag and the ontology's matches within it."""
    if listed.custom:
        agreeing = (match for match in inside if match.entry.emotion == listed.emotion)
        sure = next((match for match in agreeing if not match.entry.optional), None)
        return [sure or Match(listed, head, end)]
    for match in inside:
        if match.entry.emotion in (listed.emotion, "") or match.entry.custom:
            return inside
    return [Match(listed, head, end), *inside]


def _masked(stream: WordStream, matches: list[Match]) -> NDArray[np.int32]:
    rows = stream.rows.copy()
    for match in matches:
        rows[match.start : match.end] = 0
    return rows


def _passage_edges(stream: WordStream) -> NDArray[np.intp]:
    edges = stream.text_edges
    if edges[-1] <= LONGEST_WHOLE_TEXT:
        return edges
    cuts = []
    for number in (np.diff(edges) > LONGEST_WHOLE_TEXT).nonzero()[0].tolist():
        cut, end = edges[number : number + 2].tolist()
        stops = (stream.flags[cut:end] & SENTENCE_END).nonzero()[0] + cut + 1
        for stop in [*stops.tolist(), end]:
            while stop - cut > LONGEST_WHOLE_TEXT:
                cuts.append(cut := cut + LONGEST_WHOLE_TEXT // 2)
            if min(stop - cut, end - stop) >= SHORTEST_PASSAGE:
                cuts.append(cut := stop)
    return np.union1d(edges, cuts) if cuts else edges
