"""`emotive train`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_emotive.util.atomic import refuse_to_replace_input, replacing_folder

from . import options

if TYPE_CHECKING:
    from spacy_emotive.training.train import Trained


def train(
    files: options.Files,
    output: options.PipelineOutput,
    dev: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Posts to pick thresholds on. Else it cross-validates."),
    ] = None,
    model: options.Model = None,
    ontology: options.Ontology = None,
    hashtag_list: options.HashtagList = None,
    text_column: options.TextColumn = None,
    label_column: options.LabelColumn = None,
    encoding: options.Encoding = None,
    input_format: options.InputFormat = None,
    sheet: options.Sheet = None,
) -> None:
    """Learn from labelled posts, with our labels or your own."""
    from spacy_emotive.pipeline.saving import check_replaceable, save_pipeline
    from spacy_emotive.training import train as training
    from spacy_emotive.training.labelled import read_labelled

    refuse_to_replace_input(output, filter(None, [*files, dev, model, ontology, hashtag_list]))
    check_replaceable(output, "train")
    base = options.open_analyzer(model, ontology=ontology, hashtag_list=hashtag_list).model
    readers = [
        options.open_posts(
            paths,
            labels=True,
            text_column=text_column,
            label_column=label_column,
            encoding=encoding,
            input_format=input_format,
            sheet=sheet,
        )
        for paths in ([files, [dev]] if dev else [files])
    ]
    posts, *dev_posts = map(read_labelled, readers)
    trained = training.train(base, posts, *dev_posts)
    with replacing_folder(output) as draft:
        save_pipeline(trained.model, draft)
    typer.echo(f"Trained on {len(posts.texts):,} posts.")
    scored_on = f"the {len(dev_posts[0].texts):,} dev posts" if dev else "cross-validation"
    typer.echo(f"Thresholds and scores are both from {scored_on}, so the scores are a little high.")
    typer.echo(_comparison(trained, "given model's F" if model else "bundled F"))
    typer.echo(f"Saved the pipeline in {output}.")
    options.finish_reading(*readers)


def _comparison(trained: "Trained", base_heading: str) -> str:
    from spacy_emotive.measures.text_tables import Cell, format_table

    after, before = trained.after.by_label, trained.before.by_label
    rows: list[list[Cell]] = [
        [
            label,
            c.labelled,
            c.precision,
            c.recall,
            c.f,
            before[label].f if label in before else None,
        ]
        for label, c in after.items()
    ]
    if before and len(before) < len(after):
        shared = sum(after[label].f for label in before) / len(before)
        rows.append(["macro, labels in both", None, None, None, shared, trained.before.macro.f])
    comparable = trained.before.macro.f if len(before) == len(after) else None
    rows.append(["macro average", None, *trained.after.macro, comparable])
    return format_table(["label", "posts", "precision", "recall", "F", base_heading], rows)
