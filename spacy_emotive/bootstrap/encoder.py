"""Reads posts with the engine, for the default method: words, cues and where hashtags stand."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from spacy_emotive.engine.detection import Detector, Findings
from spacy_emotive.engine.model import Model
from spacy_emotive.text.capitals import count_capitals
from spacy_emotive.text.stream import FIRST_ROW
from spacy_emotive.text.words import BREAK, CAPITALS, HASHTAG, IN_HASHTAG, MENTION_WORD, TITLE_CASE
from spacy_emotive.util.dicts import numbering


class EvidenceEncoder:
    """Encodes a post as its normal words, less the negated ones, and the emotions of its cues.

    It keeps the `texts`, for the model to read, and counts by column:
    inside: uses within a clause, after another word, in posts that have capitals.
    titled: those of them that are in title case or capitals, as names are.
    in_sentence: uses of a hashtag that ordinary words follow, as they follow a topic.
    """

    def __init__(self, model: Model) -> None:
        self.vocabulary = vocabulary = numbering(f" {row}" for row in range(FIRST_ROW))
        self.detector = Detector(
            replace(model, hashtags={}, classifier=None, own_only=False),
            lambda word, unknown: unknown if word == MENTION_WORD else vocabulary[word],
        )
        # No word holds a space, so these clash with none.
        self.cue_columns = {name: vocabulary[f"cue {name}"] for name in self.detector.emotions}
        self.known_emotions = {entry.emotion for entry in model.lexicon.statements.entries}
        self.texts: list[str] = []
        self._counts = np.zeros((3, 0), np.int64)

    def encode(self, texts: Sequence[str]) -> tuple[NDArray[np.integer], NDArray[np.integer]]:
        self.texts += texts
        findings = self.detector.detect(texts)
        stream = findings.stream
        posts = np.repeat(np.arange(len(texts)), np.diff(stream.text_edges))
        flags = stream.flags[:-1]
        rows = np.where(flags & HASHTAG, stream.rows[:-1], findings.passages.rows[:-1])
        kept = (rows >= FIRST_ROW) & (flags & IN_HASHTAG == 0)
        self._count_uses(stream.rows[:-1], flags, posts)
        starts, cue_columns = self._sure_cues(findings)
        return np.append(posts[kept], posts[starts]), np.append(rows[kept], cue_columns)

    def counts(self) -> NDArray[np.int64]:
        """`inside`, `titled` and `in_sentence`, for every column."""
        return np.pad(self._counts, [(0, 0), (0, len(self.vocabulary) - self._counts.shape[1])])

    def _sure_cues(self, findings: Findings) -> NDArray[np.intp]:
        """Where each starts, and its column. A hashtag is no evidence for itself, or another."""
        flags = findings.stream.flags
        cues = [
            (cue.start, self.cue_columns[cue.entry.emotion])
            for cue in findings.cues
            if not (cue.negators or cue.entry.optional)
            and not flags.item(cue.start) & (HASHTAG | IN_HASHTAG)
        ]
        return np.array(cues, np.intp).reshape(-1, 2).T

    def _count_uses(
        self, rows: NDArray[np.int32], flags: NDArray[np.int32], posts: NDArray[np.intp]
    ) -> None:
        plain = flags & (BREAK | HASHTAG | IN_HASHTAG) == 0
        size = len(self.vocabulary)
        inside, titled = count_capitals(
            rows, posts, is_titled=flags & (TITLE_CASE | CAPITALS) > 0, is_prose=plain, size=size
        )
        last_plain = np.zeros(posts[-1] + 1, np.intp)
        words = (plain & (rows >= FIRST_ROW)).nonzero()[0]
        last_plain[posts[words]] = words
        followed = (flags == HASHTAG) & (np.arange(len(rows)) < last_plain[posts])
        in_sentence = np.bincount(rows[followed], minlength=size)
        self._counts = self.counts() + [inside, titled, in_sentence]
