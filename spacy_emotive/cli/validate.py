"""`emotive validate`."""

from collections.abc import Iterator
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_emotive.util.atomic import refuse_to_replace_input
from spacy_emotive.util.wording import counted

from . import options

if TYPE_CHECKING:
    from spacy_emotive.measures.estimates import Estimate
    from spacy_emotive.validation import Validation

_WIDTH = 100
_DIFFERENCES_SHOWN = 10


def validate(
    files: options.Files,
    coded: Annotated[
        list[Path], typer.Option(metavar="SHEET", help="A filled sheet. Once for each coder.")
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Also save the figures as JSON."),
    ] = None,
    keep_duplicates: options.KeepDuplicates = False,
    all_languages: options.AllLanguages = False,
    workers: options.Workers = None,
    timezone: options.Timezone = "UTC",
    since: options.Since = None,
    until: options.Until = None,
    model: options.Model = None,
    fast: options.Fast = False,
    own_only: options.OwnOnly = None,
    ontology: options.Ontology = None,
    hashtag_list: options.HashtagList = None,
    threshold: options.Threshold = None,
    text_column: options.TextColumn = None,
    time_column: options.TimeColumn = None,
    day_first: options.DayFirst = None,
    encoding: options.Encoding = None,
    input_format: options.InputFormat = None,
    sheet: options.Sheet = None,
) -> None:
    """Check the model against a coded sample, and correct its shares for its errors."""
    from spacy_emotive import validation

    reader, scope = options.open_timed_posts(
        files,
        timezone,
        (since, until),
        keep_duplicates=keep_duplicates,
        all_languages=all_languages,
        text_column=text_column,
        time_column=time_column,
        day_first=day_first,
        encoding=encoding,
        input_format=input_format,
        sheet=sheet,
    )
    if output:
        refuse_to_replace_input(
            output, filter(None, [*files, *coded, model, ontology, hashtag_list])
        )
        if output.suffix.lower() in (".csv", ".xlsx"):
            raise typer.BadParameter("--output is JSON, and must not take the place of a sheet.")
    analyzer = options.open_analyzer(
        model,
        fast=fast,
        own_only=own_only,
        ontology=ontology,
        hashtag_list=hashtag_list,
        threshold=threshold,
    )
    with options.posts_progress() as on_progress:
        found = validation.validate(
            reader,
            coded,
            analyzer,
            scope,
            model_name=model.resolve().name if model else "bundled",
            workers=workers,
            on_progress=on_progress,
        )
    if output:
        found.save(output)
    for section in (_shares, _accuracy, _differences):
        typer.echo("\n".join(section(found)) + "\n")
    typer.echo(f"Methods\n{fill(found.methods, _WIDTH, break_on_hyphens=False)}")
    for note in found.notes:
        options.tell(note)
    options.finish_reading(reader)


def _shares(found: "Validation") -> Iterator[str]:
    from spacy_emotive.measures.text_tables import format_table

    yield f"Shares of {counted(found.posts, 'post')}, corrected by {found.coded:,} that were coded"
    rows = (
        [label, f"{item.raw:.1%}", f"{item.corrected.value:.1%}", _percentages(item.corrected)]
        for label, item in found.by_label.items()
    )
    yield format_table(["emotion", "raw", "corrected", "95% interval"], rows)
    if found.more_to_halve:
        yield (
            f"About {found.more_to_halve:,} more coded posts would halve the intervals. "
            "Draw them with `emotive sample --besides SHEET`."
        )


def _percentages(share: "Estimate") -> str:
    return f"{share.low:.1%} to {share.high:.1%}"


def _accuracy(found: "Validation") -> Iterator[str]:
    from spacy_emotive.measures.text_tables import format_table

    yield "The model against the coders, weighted for the design, with 95% intervals"
    header = ["emotion", "precision", "recall", "F", "kappa", "found", "labelled"]
    header += ["coders' alpha"] if found.coded_twice else []
    rows = (
        (label, *map(_interval, (x.precision, x.recall, x.f)), _rounded(x.kappa))
        + (x.found, x.labelled, _rounded(x.alpha))
        for label, x in found.by_label.items()
    )
    yield format_table(header, (row[: len(header)] for row in rows))


def _interval(estimate: "Estimate | None") -> str | None:
    return None if estimate is None else "{:.2f} ({:.2f}-{:.2f})".format(*estimate)


def _rounded(value: float | None) -> str | None:
    return None if value is None else f"{value:z.2f}"


def _differences(found: "Validation") -> Iterator[str]:
    differ = len(found.differences)
    rest = " The clearest follow, and --output saves all." if differ > _DIFFERENCES_SHOWN else ""
    yield f"They differ on {differ:,} of {counted(found.coded, 'coded post')}.{rest}"
    for post in found.differences[:_DIFFERENCES_SHOWN]:
        # As a literal, so that a post cannot send codes to the terminal.
        text = " ".join(post.text.split())
        yield f"  {text[: 2 * _WIDTH]!r}{'...' if len(text) > 2 * _WIDTH else ''}"
        answers = [("model", post.model), *post.coders.items()]
        yield "    " + "; ".join(f"{who}: {', '.join(labels) or 'none'}" for who, labels in answers)
