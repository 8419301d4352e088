"""A report's files."""

from collections.abc import Iterable
from pathlib import Path

from spacy_emotive.errors import EmotiveError
from spacy_emotive.posts import write_table
from spacy_emotive.text.surrogates import without_surrogates
from spacy_emotive.util.atomic import (
    PathLike,
    refuse_to_replace_input,
    replacing_file,
    write_errors,
)
from spacy_emotive.util.extras import require

from .contents import Report
from .csv_tables import TABLES

_CHARTS = ("shares", "timeline", "groups", "group_timeline")


def check_outputs(output: PathLike, tables: PathLike | None, inputs: Iterable[PathLike]) -> None:
    """Raise now what would otherwise stop `write_report` after all the posts were read."""
    require("matplotlib", extra="report")
    paths, inputs = [Path(output)], list(inputs)
    if tables is not None:
        if Path(tables).is_file() or Path(tables).resolve() == Path(output).resolve():
            raise EmotiveError(f"--tables {tables} is a file. Give the name of a folder.")
        paths += [Path(tables, f"{name}.csv") for name in TABLES]
        paths += [Path(tables, f"{name}.svg") for name in _CHARTS]
    for path in paths:
        refuse_to_replace_input(path, inputs)
    if Path(output).suffix.lower() not in (".html", ".htm"):
        raise EmotiveError(f"The report is a web page, so give {output} the suffix .html.")


def write_report(report: Report, output: PathLike, *, tables: PathLike | None = None) -> None:
    """Write the page and, into the folder `tables`, its numbers as CSV and its charts as SVG."""
    check_outputs(output, tables, [*report.files, *report.options.coded])
    from .charts import draw_charts
    from .page import render_page

    charts = draw_charts(report)
    _write_text(output, render_page(report, charts))
    if tables is not None:
        for name, table in TABLES.items():
            rows = table(report)
            write_table(Path(tables, f"{name}.csv"), next(rows), rows)
        for name in _CHARTS:
            path = Path(tables, f"{name}.svg")
            if name in charts:
                _write_text(path, charts[name].saved)
            else:  # an earlier run's chart would stand beside numbers that are not its own
                with write_errors(path):
                    path.unlink(missing_ok=True)


def _write_text(path: PathLike, text: str) -> None:
    with replacing_file(path) as draft:
        draft.write_bytes(without_surrogates(text).encode())
