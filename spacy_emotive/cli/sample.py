"""`emotive sample`."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_emotive.util.atomic import refuse_to_replace_input
from spacy_emotive.util.wording import counted

from . import options


def sample(
    files: options.Files,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The .csv sheet to write.")
    ],
    size: Annotated[int, typer.Option(metavar="N", min=1, help="How many posts to draw.")] = 300,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed draws the same posts.")] = 0,
    besides: Annotated[
        list[Path] | None,
        typer.Option(metavar="SHEET", help="An earlier sheet to add to. Repeatable."),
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
    """Draw a blind sample of the posts for people to code, with a guide for them."""
    from spacy_emotive.validation import draw_sample
    from spacy_emotive.validation.sheets import check_sheet_path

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
    besides = besides or []
    refuse_to_replace_input(output, filter(None, [*files, *besides, model, ontology, hashtag_list]))
    check_sheet_path(output)
    analyzer = options.open_analyzer(
        model,
        fast=fast,
        own_only=own_only,
        ontology=ontology,
        hashtag_list=hashtag_list,
        threshold=threshold,
    )
    with options.posts_progress() as on_progress:
        drawn = draw_sample(
            reader,
            analyzer,
            scope,
            size=size,
            seed=seed,
            besides=besides,
            workers=workers,
            on_progress=on_progress,
        )
    guide = drawn.save(output)
    options.tell(f"Wrote {output}: {len(drawn.rows):,} of {counted(drawn.posts, 'post')}.")
    for reason, posts in drawn.left_out.items():
        options.tell(f"Left out {counted(posts, 'post')} {reason}.")
    options.tell(f"Give each coder a copy, with {guide}. Then run `emotive validate`.")
    options.finish_reading(reader)
