"""`emotive report`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from spacy_emotive.util.wording import counted

from . import options


def _option(metavar: str, help: str, **settings: Any) -> Any:
    return typer.Option(metavar=metavar, help=help, **settings)


def _time_option(metavar: str, help: str) -> Any:
    return _option(metavar, help, rich_help_panel="Time")


def report(
    files: options.Files,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The .html file to write.")
    ],
    by: Annotated[str | None, _option("COLUMN", "Compare the groups that a column names.")] = None,
    emotions: Annotated[
        list[str] | None, _option("NAMES", "Show only these emotions: fear,sadness.")
    ] = None,
    coded: Annotated[
        list[Path] | None,
        _option(
            "SHEET", "Correct the shares by a filled sheet from `sample`. Once for each coder."
        ),
    ] = None,
    tables: Annotated[
        Path | None, _option("DIR", "Also write the numbers as CSV and the charts as SVG.")
    ] = None,
    title: Annotated[str | None, _option("TEXT", "The heading of the page.")] = None,
    examples: Annotated[
        int, _option("N", "Posts in the sample behind a number. 0 quotes no post.", min=0, max=200)
    ] = 50,
    keep_duplicates: options.KeepDuplicates = False,
    all_languages: options.AllLanguages = False,
    workers: options.Workers = None,
    every: Annotated[
        str | None, _time_option("STEP", "Such as 15min, 6h, 1d or 1mo. By default, one that fits.")
    ] = None,
    mark: Annotated[
        list[str] | None,
        _time_option("TIME=LABEL", "Mark an event: '2024-03-31 18:30=Vote'. Once for each."),
    ] = None,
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
    """Write a web page that shows what people felt, when, and about what."""
    from spacy_emotive.census import parse_timezone
    from spacy_emotive.report import Mark, ReportOptions, build_report, check_outputs, write_report
    from spacy_emotive.report.steps import Step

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
    zone = parse_timezone(timezone)
    settings = ReportOptions(
        **vars(scope),
        title=title,
        every=None if every is None else Step.parse(every),
        timezone=zone,
        by=by,
        emotions=tuple(
            name for names in emotions or () for name in names.split(",") if name.strip()
        ),
        marks=tuple(Mark.parse(text, zone) for text in mark or ()),
        coded=tuple(coded or ()),
        examples=examples,
        model_name=model.resolve().name if model else ReportOptions.model_name,
    )
    check_outputs(
        output, tables, filter(None, [*files, *settings.coded, model, ontology, hashtag_list])
    )
    analyzer = options.open_analyzer(
        model,
        fast=fast,
        own_only=own_only,
        ontology=ontology,
        hashtag_list=hashtag_list,
        threshold=threshold,
    )
    with options.posts_progress() as on_progress:
        found = build_report(reader, analyzer, settings, workers=workers, on_progress=on_progress)
    write_report(found, output, tables=tables)
    jumps = counted(len(found.stories), "jump") if found.timeline else "no timeline"
    options.tell(f"Wrote {output}: {found.posts:,} of {counted(found.read, 'post')}, {jumps}.")
    for reason, posts in found.left_out.items():
        options.tell(f"Left out {counted(posts, 'post')} {reason}.")
    for event in settings.marks:
        if event not in found.marks:
            options.tell(f"--mark: {event.label!r} is not drawn, since it is outside the timeline.")
    for note in found.validation.notes if found.validation else ():
        options.tell(note)
    options.finish_reading(reader)
