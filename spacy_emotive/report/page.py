"""The page. Jinja escapes every value but our own charts, style, script and marked-up text."""

import gzip
import json
import re
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from spacy_emotive.colors import palette
from spacy_emotive.engine import markup
from spacy_emotive.posts import CsvFormatter
from spacy_emotive.util.dicts import numbering
from spacy_emotive.util.wording import counted

from . import anonymity, charts, csv_tables, drawing, groups, jumps, phrases, stats, stories
from .contents import Report

_MAX_NAME = 150
# A post's own quotation marks are escaped, so this finds only our attributes.
_INLINE_STYLE = re.compile(r' style="([^"]*)"')


def render_page(report: Report, drawn: dict[str, charts.Chart]) -> str:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        percent=phrases.percent,
        points=phrases.points,
        p=phrases.p_value,
        counted=counted,
        commas="{:,}".format,
        packed=_packed,
    )
    # Thousands of posts share a few styles, which would otherwise be most of the file.
    styles = numbering()
    texts = {
        post: _INLINE_STYLE.sub(lambda style: f' data-s="{styles[style[1]]}"', quote.html)
        for post, quote in report.quotes.items()
    }
    places = {post: str(place) for place, post in enumerate(report.quotes)}
    environment.globals.update(
        report=report,
        colors=palette(report.labels),
        drawn=drawn,
        phrases=phrases,
        texts=texts,
        places_of=lambda sample: ",".join(places[post] for post in sample.posts),
        csv_of=lambda name: "".join(map(CsvFormatter().line, csv_tables.TABLES[name](report))),
    )
    script = (files(__package__) / "templates" / "report.js").read_text(encoding="utf-8")
    return environment.get_template("report.html").render(
        styles=styles,
        group_names=phrases.distinct_names(report.groups.names, _MAX_NAME) if report.groups else [],
        pairs=(pairs := _pair_cells(report)),
        packed_pairs=_packed(json.dumps(pairs, ensure_ascii=False)),
        denominators=csv_tables.denominators(report),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        anonymity=anonymity,
        charts=charts,
        drawing=drawing,
        jumps=jumps,
        limits=groups,
        markup=markup,
        stats=stats,
        stories=stories,
    )


def _pair_cells(report: Report) -> dict[str, list[list[str]]]:
    """For each two groups, the cells of a row for each emotion."""
    if not report.groups:
        return {}
    found, labels, points = report.groups.between, report.found, phrases.points
    p, corrected = found.p, found.p_corrected
    return {
        f"{first},{second}": [
            [
                phrases.percent(found.share[row, label]),
                phrases.percent(found.other_share[row, label]),
                points(found.difference[row, label]),
                f"{points(found.low[row, label])} to {points(found.high[row, label])}",
                *(phrases.p_value(x[row, label]).removeprefix("= ") for x in (p, corrected)),
            ]
            for label in labels
        ]
        for row, (first, second) in enumerate(report.groups.pairs)
    }


def _packed(text: str) -> str:
    """What the script unpacks when it is asked for."""
    return b64encode(gzip.compress(text.encode(errors="replace"), 6, mtime=0)).decode()
