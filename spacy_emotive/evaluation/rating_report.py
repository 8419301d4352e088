"""How well strengths follow people's ratings, as in the EMOTIVE paper's Table 5."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from scipy import stats

from spacy_emotive.analyzer import Analyzer
from spacy_emotive.measures.text_tables import format_table
from spacy_emotive.util.wording import counted

from .examples import Example

MIN_POSTS = 3
_SMALLEST_P_SHOWN = 0.001


class Correlation(NamedTuple):
    """All None where it is undefined. The p-values are two-tailed."""

    spearman: float | None = None
    spearman_p: float | None = None
    kendall: float | None = None
    kendall_p: float | None = None


@dataclass(frozen=True)
class RatingReport:
    posts: int
    by_score: dict[str, Correlation]

    def text(self) -> str:
        rows = (
            [name, c.spearman, _p_cell(c.spearman_p), c.kendall, _p_cell(c.kendall_p)]
            for name, c in self.by_score.items()
        )
        lines = [
            f"Strengths against ratings (EMOTIVE, Table 5): {counted(self.posts, 'post')}",
            format_table(["emotionality", "Spearman", "p", "Kendall", "p"], rows),
        ]
        if Correlation() in self.by_score.values():
            lines.append(
                f"A correlation needs {MIN_POSTS} posts or more, "
                "which differ both in rating and in strength."
            )
        return "\n".join(lines)

    def to_dict(self) -> dict[str, Any]:
        return {"posts": self.posts} | {name: c._asdict() for name, c in self.by_score.items()}


def report_ratings(examples: Sequence[Example], analyzer: Analyzer) -> RatingReport:
    ratings = [example.rating for example in examples]
    found = [result.emotionality for result in analyzer.pipe([x.text for x in examples])]
    by_score = {name: _correlate([x[name] for x in found], ratings) for name in found[0]}
    return RatingReport(len(examples), by_score)


def _correlate(strengths: Sequence[float], ratings: Sequence[float | None]) -> Correlation:
    if len(ratings) < MIN_POSTS or len(set(ratings)) == 1 or len(set(strengths)) == 1:
        return Correlation()
    figures = (*stats.spearmanr(strengths, ratings), *stats.kendalltau(strengths, ratings))
    return Correlation(*map(float, figures))


def _p_cell(p: float | None) -> float | str | None:
    return f"<{_SMALLEST_P_SHOWN}" if p is not None and p < _SMALLEST_P_SHOWN else p
