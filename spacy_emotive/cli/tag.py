"""`emotive tag`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from spacy_emotive.tagging import OutputFormat, tag_posts
from spacy_emotive.util.atomic import refuse_to_replace_input
from spacy_emotive.util.wording import counted

from . import options
from .time_left import TimeLeft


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
    workers: options.Workers = None,
    model: options.Model = None,
    fast: options.Fast = False,
    own_only: options.OwnOnly = None,
    ontology: options.Ontology = None,
    hashtag_list: options.HashtagList = None,
    threshold: options.Threshold = None,
    text_column: options.TextColumn = None,
    all_languages: options.AllLanguages = False,
    encoding: options.Encoding = None,
    input_format: options.InputFormat = None,
    sheet: options.Sheet = None,
) -> None:
    """Write every record of some files with its emotions, scores, cues and feelings."""
    if not files and sys.stdin.isatty():
        raise typer.BadParameter("Name a file of posts, or pipe them in.")
    reader = options.open_posts(
        files or [Path("-")],
        text_column=text_column,
        encoding=encoding,
        input_format=input_format,
        sheet=sheet,
    )
    if output:
        refuse_to_replace_input(output, filter(None, [model, ontology, hashtag_list]))
    analyzer = options.open_analyzer(
        model,
        fast=fast,
        own_only=own_only,
        ontology=ontology,
        hashtag_list=hashtag_list,
        threshold=threshold,
    )
    prints_to_terminal = output is None and sys.stdout.isatty()
    with options.progress_bar(unit=" posts", wanted=not prints_to_terminal) as bar:
        notes = tag_posts(
            reader,
            analyzer,
            output,
            output_format=output_format,
            escape=escape,
            all_languages=all_languages,
            workers=workers,
            on_progress=TimeLeft(
                reader,
                bar,
                could_be_fast=analyzer.model.reads_context and not analyzer.model.own_only,
            ),
        )
    if output:
        options.tell(f"Tagged {counted(reader.tally.posts, 'post')} into {output}.")
    for note in notes:
        options.tell(note)
    options.finish_reading(reader)
