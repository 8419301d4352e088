"""`emotive tag`."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from spacy_emotive.cli import options
from spacy_emotive.files import refuse_to_replace_input
from spacy_emotive.tagging import OutputFormat, tag_posts
from spacy_emotive.wording import counted


def tag(
    files: options.FilesOrPipe = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A .jsonl, .csv, .tsv or .parquet file. By default, standard output.",
        ),
    ] = None,
    output_format: Annotated[
        OutputFormat | None, typer.Option("--format", help="Overrides the output's suffix.")
    ] = None,
    escape: Annotated[
        bool, typer.Option(help="In CSV, put ' before text that a spreadsheet would run.")
    ] = True,
    workers: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Processes. By default, one a core on large input."),
    ] = None,
    model: options.Model = None,
    ontology: options.Ontology = None,
    hashtag_list: options.HashtagList = None,
    threshold: options.Threshold = None,
    text_column: options.TextColumn = None,
    encoding: options.Encoding = None,
    input_format: options.InputFormat = None,
    sheet: options.Sheet = None,
) -> None:
    """Write every record of some files with its emotions, scores and cues."""
    from tqdm import tqdm

    if not files and sys.stdin.isatty():
        raise typer.BadParameter("Name a file of posts, or pipe them in.")
    reader = options.open_posts(
        files or [Path("-")],
        text_column=text_column,
        encoding=encoding,
        input_format=input_format,
        sheet=sheet,
    )
    reader.on_broken = partial(tqdm.write, file=sys.stderr)
    if output:
        refuse_to_replace_input(output, filter(None, [ontology, hashtag_list]))
    analyzer = options.open_analyzer(
        model, ontology=ontology, hashtag_list=hashtag_list, threshold=threshold
    )
    show_progress = sys.stderr.isatty() and (output is not None or not sys.stdout.isatty())
    with _stopping_cleanly(), tqdm(unit=" posts", leave=False, disable=not show_progress) as bar:
        notes = tag_posts(
            reader,
            analyzer,
            output,
            output_format=output_format,
            escape=escape,
            workers=workers,
            on_progress=bar.update,
        )
    if output:
        options.tell(f"Tagged {counted(reader.tally.posts, 'post')} into {output}.")
    for note in notes:
        options.tell(note)
    options.finish_reading(reader)


@contextmanager
def _stopping_cleanly() -> Iterator[None]:
    """Unwind on `kill` as on Ctrl-C, and end quietly when the next command closes the pipe."""
    earlier = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    except BrokenPipeError:
        # Python flushes standard output again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit(141) from None
    finally:
        signal.signal(signal.SIGTERM, earlier)
