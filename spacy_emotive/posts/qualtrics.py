"""Qualtrics' exports, whose header is followed by the questions and then by a row of JSON."""

import itertools
import re
from contextlib import suppress
from typing import Any
from zoneinfo import ZoneInfo

from .columns import plain_name
from .headers import Table

# The header of any export has one of these, whatever its questions are called.
NAMES = {"responseid", "recordeddate"}

_USUAL_COLUMN = re.compile(r"responseid|recordeddate|startdate|q\d+")


def take_extra_headers(table: Table) -> dict[str, Any]:
    """Remove those rows. Return the `ReadOptions` they state: a zone, and a sole open answer."""
    if not any(_USUAL_COLUMN.fullmatch(plain_name(name)) for name in table.columns):
        return {}
    first = list(itertools.islice(table.rows, 2))
    ids = dict(zip(table.columns, first[1][1], strict=True)) if len(first) == 2 else {}
    if not any(cell.startswith('{"ImportId"') for cell in ids.values()):
        # The export for Excel has only the questions, among which are "Start Date" and the like.
        pairs = zip(table.columns, first[0][1], strict=True) if first else ()
        repeats = any(plain_name(name) == plain_name(cell) for name, cell in pairs if name)
        table.rows = itertools.chain(first[repeats:], table.rows)
        return {}
    stated: dict[str, Any] = {}
    answers = [name for name, cell in ids.items() if re.search(r'"QID\d+_TEXT"', cell)]
    if len(answers) == 1:
        stated["text_column"] = answers[0]
    if zone := re.search(r'"timeZone": ?"(\w+/[^"]+)"', "".join(ids.values()).replace("\\/", "/")):
        with suppress(LookupError, ValueError):
            stated["timezone"] = ZoneInfo(zone[1])
    return stated
