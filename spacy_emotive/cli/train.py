"""`emotive train`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_emotive.posts import ReadOptions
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
    fast: options.Fast = False,
    context: Annotated[
        bool,
        typer.Option(
            "--context",
            help="The context model, even for new labels that the fast one learns better.",
            rich_help_panel="Model",
        ),
    ] = False,
    own_only: options.OwnOnly = None,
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
    from spacy_emotive.training.labelled_files import DocReader, read_labelled
    from spacy_emotive.validation.keys import Key

    refuse_to_replace_input(output, filter(None, [*files, dev, model, ontology, hashtag_list]))
    check_replaceable(output, "train")
    base = options.open_analyzer(
        model, fast=fast, own_only=own_only, ontology=ontology, hashtag_list=hashtag_list
    ).model
    if context and not base.reads_context:
        raise typer.BadParameter("--context needs a context model to start from, and no --fast.")
    reading = ReadOptions(
        text_column=text_column,
        label_column=label_column,
        encoding=encoding,
        input_format=input_format,
        sheet=sheet,
    )
    readers = [
        DocReader(paths, reading, on_broken=options.tell)
        for paths in ([files, [dev]] if dev else [files])
    ]
    posts, *dev_posts = (read_labelled(reader, base, Key.parse) for reader in readers)
    trained = training.train(base, posts, *dev_posts, keep_context=context)
    # The folder may have changed during a long run.
    check_replaceable(output, "train")
    with replacing_folder(output) as draft:
        save_pipeline(trained.model, draft)
    typer.echo(f"Trained on {len(posts.texts):,} posts.")
    if trained.passed_over:
        typer.echo(
            f"The fast model learned these labels better than the context model (F "
            f"{trained.after.macro_f:.3f} against {trained.passed_over.macro_f:.3f}), and is the "
            "one saved. --context keeps the context model."
        )
    scored_on = f"the {len(dev_posts[0].texts):,} dev posts" if dev else "cross-validation"
    typer.echo(f"Thresholds and figures are both from {scored_on}, so F is a little high.")
    if [posts, *dev_posts][-1].weights:
        typer.echo("The rows of a sheet are weighted, to stand for the posts it was drawn from.")
    typer.echo(_comparison(trained, "the given model" if model else "the bundled model"))
    if all(posts.gold):
        typer.echo("No post is neutral, so the model may give a label to nearly any text.")
    typer.echo(f"Saved the pipeline in {output}.")
    options.finish_reading(*readers)


def _comparison(trained: "Trained", base_name: str) -> str:
    from spacy_emotive.measures.text_tables import Cell, format_table

    after, before = trained.after, trained.before
    rows: list[list[Cell]] = []
    for label, new in after.by_label.items():
        old = before.by_label.get(label)
        shares = map(_percent, (new.true_share, old and old.share, new.share))
        scores = [new.precision, new.recall, old and old.f, new.f] if new.posts else []
        rows.append([label, new.posts, *shares, *scores])
    gap: list[Cell] = [""] * 6
    is_comparable = len(before.scored) == len(after.scored)
    if before.scored and not is_comparable:
        shared = sum(after.scored[label].f for label in before.scored) / len(before.scored)
        rows.append(["macro, labels in both", *gap, before.macro_f, shared])
    rows.append(["macro average", *gap, before.macro_f if is_comparable else None, after.macro_f])
    shares_header = ["true share", "share before", "share after"]
    header = ["label", "posts", *shares_header, "precision", "recall", "F before", "F after"]
    lines = [f"'Before' is {base_name}.", format_table(header, rows)]
    if after.neutral_share is not None:
        lines.append(
            f"Neutral posts given a label: {_percent(before.neutral_share)} before, "
            f"{_percent(after.neutral_share)} after."
        )
    return "\n".join(lines)


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"
