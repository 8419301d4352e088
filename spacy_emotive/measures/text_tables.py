"""Figures as plain-text tables."""

from collections.abc import Iterable, Sequence

from .counts import Counts, LabelScores

# A float is shown to three places, and None as "-".
Cell = str | int | float | None

COUNTS_HEADER = ("precision", "recall", "F", "right", "found", "labelled")


def format_table(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    """The first column is set left and the others right. A row may stop short."""
    lines = [list(header), *([_format_cell(cell) for cell in row] for row in rows)]
    widths = [max(len(line[i]) for line in lines if i < len(line)) for i in range(len(header))]
    return "\n".join(
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()
        for name, *cells in lines
    )


def counts_cells(counts: Counts) -> list[Cell]:
    """The cells under `COUNTS_HEADER`."""
    return [
        counts.precision if counts.found else None,
        counts.recall if counts.labelled else None,
        counts.f if counts.found or counts.labelled else None,
        counts.right,
        counts.found,
        counts.labelled,
    ]


def label_table(scores: LabelScores) -> str:
    """A row for each label, the two averages, and a line on neutral posts."""
    parts = []
    if scores.by_label:
        rows = [[label, *counts_cells(counts)] for label, counts in scores.by_label.items()]
        rows += [["micro average", *counts_cells(scores.micro)], ["macro average", *scores.macro]]
        parts.append(format_table(["emotion", *COUNTS_HEADER], rows))
    if scores.neutral:
        parts.append(
            f"Neutral posts given an emotion: {scores.neutral_share:.1%} "
            f"({scores.neutral_given:,} of {scores.neutral:,})"
        )
    return "\n".join(parts)


def _format_cell(cell: Cell) -> str:
    if cell is None:
        return "-"
    if isinstance(cell, str):
        return cell
    return f"{cell:,}" if isinstance(cell, int) else f"{cell:.3f}"
