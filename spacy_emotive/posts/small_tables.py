"""Tables that people keep by hand, such as terms and seeds."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from spacy_emotive.errors import EmotiveError
from spacy_emotive.util.atomic import PathLike

from .columns import candidates, listed, plain_name
from .decoding import decode, read_head, split_lines
from .headers import HEADER_SEARCH_LINES, NoHeader
from .separated import read_separated
from .sources import open_sources
from .tally import BrokenRecord, Tally
from .workbooks import read_workbook
from .writing import unescape

# Column names, alone or each with the other names that it may have.
Names = Mapping[str, Iterable[str]] | Iterable[str]


@dataclass(frozen=True)
class Row:
    """`cells` has every column asked for, under the name asked for; `others` has the rest."""

    line: int
    cells: dict[str, str]
    others: dict[str, str]


def read_table(
    path: PathLike,
    required: Names,
    optional: Names = (),
    *,
    on_note: Callable[[str], None] | None = None,
) -> list[Row]:
    """Read a CSV, TSV or Excel table whole. Any fault, a broken line too, raises EmotiveError.

    The header is the row that names a required column, in any case. Cells are stripped,
    and freed of the escape that `write_table` puts before a formula. `on_note` is told of
    other sheets, and of lines above the header, which are passed over.
    """
    needed = _spellings(required)
    wanted = needed | _spellings(optional)
    header_names = {name for ranks in needed.values() for rank in ranks for name in rank}
    tally = Tally()
    rows = []
    for source in open_sources(str(path)):
        try:
            if source.kind == "workbook":
                table = read_workbook(source, header_names, None, tally)
            else:
                lines = split_lines(read_head(decode(source, None, Tally()), source.name)[1])
                table = read_separated(
                    lines, HEADER_SEARCH_LINES, header_names, source.name, tally, pad=True
                )
        except NoHeader as error:
            raise _missing(source.name, needed, error.columns) from None
        except BrokenRecord as error:
            raise EmotiveError(f"Cannot read {source.name}: {error}.") from error
        found = {name: candidates(table.columns, ranks) for name, ranks in wanted.items()}
        if absent := [name for name in needed if not found[name]]:
            raise _missing(source.name, absent, table.columns)
        for name, columns in found.items():
            if len(columns) > 1:
                raise EmotiveError(f"{source.name}: {listed(columns)} could each be {name!r}.")
        for line, values in table.rows:
            others = {c: unescape(v).strip() for c, v in zip(table.columns, values, strict=True)}
            cells = {name: others.pop(c[0], "") if c else "" for name, c in found.items()}
            rows.append(Row(line, cells, others))
    if tally.problems:
        raise EmotiveError("\n".join(tally.problems))
    if on_note:
        for note in tally.notes:
            on_note(note.replace(" (see --sheet)", ""))
    return rows


def _spellings(names: Names) -> dict[str, list[set[str]]]:
    others = names if isinstance(names, Mapping) else dict.fromkeys(names, ())
    return {name: [{plain_name(name)}, set(map(plain_name, others[name]))] for name in others}


def _missing(file: str, names: Iterable[str], columns: list[str]) -> EmotiveError:
    return EmotiveError(
        f"{file}: the header must name {listed(names)}. The columns are {listed(columns)}."
    )
