"""The page. Jinja escapes every value but our own charts, style, script and marked-up text."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from spacy_emotive.colors import palette
from spacy_emotive.engine import markup
from spacy_emotive.engine.analysis import Analysis
from spacy_emotive.posts.sources import STDIN
from spacy_emotive.util.wording import counted

from . import charts, csv_tables, jumps, phrases, stats
from .build import Report

_MAX_QUOTED_CHARACTERS = 600
_CHARACTERS_BEFORE_CUE = 150
_STORIES_IN_BRIEF = 4


def render_page(report: Report, drawn: dict[str, charts.Chart]) -> str:
    colors = palette(report.labels)
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        percent=phrases.percent,
        counted=counted,
        commas="{:,}".format,
        excerpt=lambda analysis: _excerpt(analysis, colors),
    )
    environment.globals.update(report=report, colors=colors, drawn=drawn, phrases=phrases)
    script = (files(__package__) / "templates" / "report.js").read_text(encoding="utf-8")
    return environment.get_template("report.html").render(
        title=report.options.title or _title(report),
        in_brief=_clearest_stories(report),
        denominators=csv_tables.denominators(report),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        charts=charts,
        jumps=jumps,
        markup=markup,
        stats=stats,
    )


def _title(report: Report) -> str:
    first, *others = report.files
    if others or first == STDIN:
        return f"Emotions in {counted(report.posts, 'post')}"
    return f"Emotions in {Path(first).name}"


def _clearest_stories(report: Report) -> list[int]:
    """The places of a few stories, in order of time."""
    places = sorted(range(len(report.stories)), key=lambda at: report.stories[at].jump.log_p)
    return sorted(places[:_STORIES_IN_BRIEF])


def _excerpt(analysis: Analysis, colors: dict[str, str]) -> str:
    """The marked-up post; of a long one, the part around its first cue."""
    text, start = analysis.text, 0
    if len(text) > _MAX_QUOTED_CHARACTERS and analysis.cues:
        start = max(0, analysis.cues[0].start_char - _CHARACTERS_BEFORE_CUE)
    end = start + _MAX_QUOTED_CHARACTERS
    marked = markup.mark_up(text, analysis.cues, colors, start, end)
    return "…" * (start > 0) + marked + "…" * (end < len(text))
