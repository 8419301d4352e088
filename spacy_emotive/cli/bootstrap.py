"""`emotive bootstrap`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from spacy_emotive.bootstrap.presets import PRESETS, Method
from spacy_emotive.util.atomic import refuse_to_replace_input
from spacy_emotive.util.wording import counted

from . import options


def _setting(name: str, help: str, **limits: Any) -> Any:
    default, paper = (getattr(PRESETS[method], name) for method in Method)
    shown = f"{default}" if default == paper else f"{default}; paper: {paper}"
    return typer.Option(help=help, show_default=shown, rich_help_panel="Settings", **limits)


def _file(help: str) -> Any:
    return typer.Option(metavar="FILE", help=help)


def bootstrap(
    files: options.Files,
    output: options.PipelineOutput,
    method: Annotated[
        Method, typer.Option(help="Ours, which resists drift, or Qadir and Riloff's.")
    ] = Method.DEFAULT,
    seeds: Annotated[Path | None, _file("A table of hashtags and their emotions.")] = None,
    exclude: Annotated[Path | None, _file("A table of hashtags never to list.")] = None,
    accept: Annotated[
        Path | None,
        _file("A near_misses.csv with your decisions, or any table of hashtags to list."),
    ] = None,
    replace_classes: Annotated[
        bool,
        typer.Option(
            "--replace-classes", help="Keep only the seeds' classes, not the model's too."
        ),
    ] = False,
    tune: Annotated[Path | None, _file("Labelled posts, to pick the size of each list.")] = None,
    extend: Annotated[
        bool,
        typer.Option("--extend/--from-scratch", help="Add to the model's lists, or ignore them."),
    ] = True,
    lang: Annotated[
        str | None, typer.Option(metavar="CODE", help="The posts' language, if not the model's.")
    ] = None,
    rounds: Annotated[int | None, _setting("rounds", "The most rounds.", min=1)] = None,
    per_round: Annotated[
        int | None, _setting("per_round", "The most hashtags a class gains in a round.", min=1)
    ] = None,
    min_posts: Annotated[
        int | None, _setting("min_posts", "The posts that a hashtag needs.", min=1)
    ] = None,
    min_length: Annotated[
        int | None, _setting("min_length", "The shortest hashtag, without its #.", min=1)
    ] = None,
    max_length: Annotated[int | None, _setting("max_length", "The longest hashtag.", min=1)] = None,
    max_hashtags: Annotated[
        int | None, _setting("max_hashtags", "Leave out posts with more hashtags.", min=1)
    ] = None,
    random_posts: Annotated[
        int | None, _setting("random_posts", "Random posts to train against.", min=0)
    ] = None,
    min_word_posts: Annotated[
        int | None, _setting("min_word_posts", "The posts that a feature needs.", min=1)
    ] = None,
    min_class_posts: Annotated[
        int | None, _setting("min_class_posts", "The posts that a class needs.", min=1)
    ] = None,
    cost: Annotated[
        float | None, _setting("cost", "C, the inverse of regularisation.", min=1e-6, max=1e6)
    ] = None,
    tolerance: Annotated[
        float | None, _setting("tolerance", "Paper only: when LIBLINEAR stops.", min=1e-9, max=1)
    ] = None,
    label_threshold: Annotated[
        float | None,
        _setting("label_threshold", "Paper only: the probability that labels.", min=0, max=1),
    ] = None,
    min_score: Annotated[
        float | None, _setting("min_score", "The score that a hashtag needs.", min=0, max=1)
    ] = None,
    margin: Annotated[
        float | None, _setting("margin", "Default only: the lead over other classes.", min=0, max=1)
    ] = None,
    tune_step: Annotated[
        int | None, _setting("tune_step", "The step between sizes that --tune tries.", min=1)
    ] = None,
    random_seed: Annotated[int | None, _setting("random_seed", "Fixes the random posts.")] = None,
    model: options.Model = None,
    fast: options.Fast = False,
    own_only: options.OwnOnly = None,
    ontology: options.Ontology = None,
    text_column: options.TextColumn = None,
    label_column: options.LabelColumn = None,
    encoding: options.Encoding = None,
    input_format: options.InputFormat = None,
    sheet: options.Sheet = None,
) -> None:
    """Learn lists of emotion hashtags from unlabelled posts."""
    from spacy_emotive.bootstrap.folder import LIST_FILE
    from spacy_emotive.bootstrap.learning import learn_lists
    from spacy_emotive.bootstrap.review import NEAR_MISS_FILE
    from spacy_emotive.bootstrap.rounds import Progress
    from spacy_emotive.bootstrap.seeds import language_of, make_start, parse_language
    from spacy_emotive.bootstrap.tuning import read_examples

    refuse_to_replace_input(output, filter(None, [*files, seeds, exclude, tune, ontology]))
    base = options.open_analyzer(model, fast=fast, own_only=own_only, ontology=ontology).model
    given: dict[str, Any] = {
        "lang": parse_language(lang) if lang else language_of(base),
        "rounds": rounds,
        "per_round": per_round,
        "min_posts": min_posts,
        "min_length": min_length,
        "max_length": max_length,
        "max_hashtags": max_hashtags,
        "random_posts": random_posts,
        "min_word_posts": min_word_posts,
        "min_class_posts": min_class_posts,
        "cost": cost,
        "tolerance": tolerance,
        "label_threshold": label_threshold,
        "min_score": min_score,
        "margin": margin,
        "tune_step": tune_step,
        "random_seed": random_seed,
    }
    settings = replace(PRESETS[method], **{name: x for name, x in given.items() if x is not None})
    start = make_start(
        base,
        settings,
        seed_file=seeds,
        exclusion_file=exclude,
        review_file=accept,
        extend=extend,
        replace_classes=replace_classes,
    )
    reader = options.open_posts(
        files, text_column=text_column, encoding=encoding, input_format=input_format, sheet=sheet
    )
    list(reader.preview())
    readers, examples = [reader], None
    if tune:
        readers.append(options.open_posts([tune], labels=True, label_column=label_column))
        examples = read_examples(readers[-1], start.model.emotion_names, start.classes)

    with (
        options.progress_bar(desc="Learning", total=settings.rounds, unit=" rounds") as learning,
        options.progress_bar(
            desc="Scoring", unit=" texts", wanted=method == Method.DEFAULT
        ) as scoring,
    ):

        def show(progress: Progress) -> None:
            learning.set_postfix(hashtags=len(progress.lists), refresh=False)
            learning.update(progress.round - learning.n)

        posts = options.progress_bar(reader, desc="Reading", unit=" posts")
        try:
            outcome = learn_lists(
                posts,
                output,
                start,
                settings,
                examples=examples,
                on_round=show,
                on_scored=scoring.update,
            )
        except KeyboardInterrupt:
            options.tell("Interrupted. The same command resumes after the last finished round.")
            raise
    typer.echo("\n".join(outcome.summary()))
    typer.echo(f"Saved the pipeline in {output}. Review {output / LIST_FILE}.")
    if outcome.near_misses:
        typer.echo(
            f"{output / NEAR_MISS_FILE} has {counted(len(outcome.near_misses), 'candidate')} that "
            "fell short. Type yes or no in its accept column, and run again with it as --accept."
        )
    options.finish_reading(*readers)
