"""How well a model finds cues and modifiers, with the ablations of the EMOTIVE paper's Table 3."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from spacy_emotive.analyzer import Analyzer
from spacy_emotive.engine.model import Model
from spacy_emotive.matcher.settings import MatchSettings
from spacy_emotive.measures.text_tables import COUNTS_HEADER, Cell, counts_cells, format_table
from spacy_emotive.ontology.entries import TERM
from spacy_emotive.util.wording import counted

from .examples import Example
from .spans import Found, SpanScores, score_spans
from .word_lookup import WordLookup

ABLATIONS = {
    "all rules": MatchSettings(),
    "no sentences": MatchSettings(use_sentences=False),
    "no parts of speech": MatchSettings(use_pos=False),
    "no window": MatchSettings(window=0),
}
LOOKUP_IS_STEMMED = {"bare word look-up": False, "stemmed look-up": True}
MATCH_IS_EXACT = {"overlap": False, "exact span": True}

_ABLATION_HEADER = (
    *("matching", "cue P", "R", "F", "right", "found"),
    *("modifier P", "R", "F", "right", "found", "both F"),
)

# By way of matching spans.
BothWays = dict[str, SpanScores]


@dataclass(frozen=True)
class CueReport:
    """model: with its hashtag lists. ablations: of its ontology alone, if it has one."""

    posts: int
    model: BothWays
    ablations: dict[str, BothWays]

    def text(self) -> str:
        tables = [self._model_table()]
        if self.ablations:
            tables += map(self._ablation_table, MATCH_IS_EXACT)
        return "\n\n".join(tables)

    def to_dict(self) -> dict[str, Any]:
        def plain(scores: BothWays) -> dict[str, Any]:
            return {way: figures.to_dict() for way, figures in scores.items()}

        ablations = {name: plain(scores) for name, scores in self.ablations.items()}
        return {"posts": self.posts, **plain(self.model), "ablations": ablations}

    def _model_table(self) -> str:
        scores = self.model["overlap"]
        parts = scores.by_emotion | {"all cues": scores.cues}
        parts |= scores.by_modifier | {"all modifiers": scores.modifiers}
        rows = ([name, *counts_cells(counts)] for name, counts in parts.items())
        title = f"Cues and modifiers: {counted(self.posts, 'post')}, by overlap"
        return f"{title}\n{format_table(['kind', *COUNTS_HEADER], rows)}"

    def _ablation_table(self, way: str) -> str:
        rows: list[list[Cell]] = []
        for name, both_ways in self.ablations.items():
            cues, modifiers = both_ways[way].cues, both_ways[way].modifiers
            rows.append([name, *counts_cells(cues)[:-1]])
            if name in ABLATIONS:
                rows[-1] += [*counts_cells(modifiers)[:-1], (cues + modifiers).f]
        title = (
            f"The ontology alone, by {way} (EMOTIVE, Table 3): "
            f"{counted(cues.labelled, 'cue')} and {counted(modifiers.labelled, 'modifier')}"
        )
        return f"{title}\n{format_table(_ABLATION_HEADER, rows)}"


def report_cues(examples: Sequence[Example], analyzer: Analyzer) -> CueReport:
    texts = [example.garbled_text or example.text for example in examples]
    gold = [example.cues or [] for example in examples]

    def score(found: list[list[Found]]) -> BothWays:
        return {
            way: score_spans(gold, found, analyzer.labels, exact=exact)
            for way, exact in MATCH_IS_EXACT.items()
        }

    ablations = {name: score(found) for name, found in _ablated(analyzer.model, texts)}
    return CueReport(len(examples), score(_find(analyzer, texts)), ablations)


def _ablated(model: Model, texts: list[str]) -> Iterator[tuple[str, list[list[Found]]]]:
    if not model.lexicon.of_kinds(TERM):
        return
    for name, settings in ABLATIONS.items():
        matcher = replace(model, hashtags={}, classifier=None, settings=settings)
        yield name, _find(Analyzer.from_model(matcher), texts)
    for name, stemmed in LOOKUP_IS_STEMMED.items():
        yield name, list(map(WordLookup(model, stemmed=stemmed), texts))


def _find(analyzer: Analyzer, texts: list[str]) -> list[list[Found]]:
    return [list(map(Found.from_cue, result.cues)) for result in analyzer.pipe(texts)]
