"""`emotive evaluate`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from spacy_emotive.evaluation.hashtag_settings import TUNE_SHARE, HashtagSettings
from spacy_emotive.posts import ReadOptions
from spacy_emotive.util.atomic import refuse_to_replace_input

from . import options


def _hashtag_option(flag: str, metavar: str | None, help: str, **settings: Any) -> Any:
    return typer.Option(flag, metavar=metavar, help=help, rich_help_panel="Hashtags", **settings)


def evaluate(
    files: options.Files,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Also save the figures as JSON."),
    ] = None,
    where: Annotated[
        list[str] | None,
        typer.Option(metavar="FIELD=VALUE", help="Only the records with this value. Repeatable."),
    ] = None,
    emotions: Annotated[
        str | None, typer.Option(metavar="A,B", help="Score only these of the posts' labels.")
    ] = None,
    hashtags: Annotated[
        bool, _hashtag_option("--hashtags", None, "Add the hashtag paper's cross-validation.")
    ] = False,
    seeds: Annotated[
        Path | None, _hashtag_option("--seeds", "FILE", "The lists' seeds, if not the bundled.")
    ] = None,
    tune: Annotated[
        Path | None, _hashtag_option("--tune", "FILE", "Labelled posts that pick the list sizes.")
    ] = None,
    tune_share: Annotated[
        float | None,
        _hashtag_option(
            "--tune-share",
            "SHARE",
            "Without --tune, the share of posts set aside for that. 0 keeps the lists whole.",
            min=0,
            max=1,
            show_default=str(TUNE_SHARE),
        ),
    ] = None,
    model: options.Model = None,
    fast: options.Fast = False,
    own_only: options.OwnOnly = None,
    ontology: options.Ontology = None,
    hashtag_list: options.HashtagList = None,
    threshold: options.Threshold = None,
    text_column: options.TextColumn = None,
    label_column: options.LabelColumn = None,
    rating_column: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The column of ratings.", rich_help_panel="Input"),
    ] = None,
    encoding: options.Encoding = None,
    input_format: options.InputFormat = None,
    sheet: options.Sheet = None,
) -> None:
    """Score a model on posts with labels, cues or ratings, and print the papers' tables."""
    from spacy_emotive.evaluation.evaluate import evaluate_examples
    from spacy_emotive.evaluation.examples import ExampleReader
    from spacy_emotive.evaluation.selection import parse_conditions

    if not hashtags and (seeds or tune or tune_share is not None):
        raise typer.BadParameter("--seeds, --tune and --tune-share need --hashtags.")
    if tune and tune_share is not None:
        raise typer.BadParameter("Give --tune or --tune-share, not both.")
    conditions = parse_conditions(where or ())
    if output:
        refuse_to_replace_input(
            output, filter(None, [*files, model, ontology, hashtag_list, seeds, tune])
        )
    analyzer = options.open_analyzer(
        model,
        fast=fast,
        own_only=own_only,
        ontology=ontology,
        hashtag_list=hashtag_list,
        threshold=threshold,
    )
    reader = ExampleReader(
        ReadOptions(
            text_column=text_column,
            label_column=label_column,
            encoding=encoding,
            input_format=input_format,
            sheet=sheet,
        ),
        analyzer.model.emotion_names,
        rating_column=rating_column,
        on_broken=options.tell,
    )
    examples = reader.read(files, conditions)
    settings = HashtagSettings(
        seeds,
        reader.read([tune]) if tune else None,
        TUNE_SHARE if tune_share is None else tune_share,
    )
    result = evaluate_examples(
        examples,
        analyzer,
        only=emotions.split(",") if emotions else (),
        hashtags=settings if hashtags else None,
    )
    typer.echo(result.text())
    if output:
        result.save(output)
    options.finish_reading(*reader.readers)
