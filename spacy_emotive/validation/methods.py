"""The paragraph that a paper's methods section needs."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean

from spacy_emotive import __version__
from spacy_emotive.census import Scope
from spacy_emotive.engine.model import Model
from spacy_emotive.util.wording import counted

from .findings import Validation


def methods_paragraph(validation: Validation, model: Model, scope: Scope, model_name: str) -> str:
    """It gives figures for the labels that the coders used, and cannot know who they were."""
    return " ".join(
        [
            f"We classified {counted(validation.posts, 'post')} ({'; '.join(_scope(scope, model))})"
            f" with spacy-emotive {__version__} ({'; '.join(_settings(model, model_name))}).",
            *_coding(validation),
            *_figures(validation),
        ]
    )


def _scope(scope: Scope, model: Model) -> Iterator[str]:
    yield f"reposts and copies {'all counted' if scope.keep_duplicates else 'counted once'}"
    if model.lang and not scope.all_languages:
        yield "posts in other languages left out"
    if scope.since:
        yield f"from {scope.since.isoformat(' ')}"
    if scope.until:
        yield f"before {scope.until.isoformat(' ')}"


def _settings(model: Model, name: str) -> Iterator[str]:
    kind = "context model" if model.reads_context else "fast model" if model.classifier else "rules"
    yield f"{name} {kind}"
    yield f"threshold {model.threshold:g}"
    yield "the writer's own emotions only" if model.own_only else "anyone's emotions"
    if model.ontology_file:
        yield f"terms from {Path(model.ontology_file).name}"
    if model.hashtag_file:
        yield f"hashtags from {Path(model.hashtag_file).name}"


def _coding(validation: Validation) -> Iterator[str]:
    yield (
        f"A random sample of {counted(validation.coded, 'post')}, stratified by the classifier's "
        "scores, was coded blind to its output."
    )
    if validation.coded_twice:
        yield (
            f"Of these, {validation.coded_twice:,} had two or more coders, whose answers were "
            "averaged."
        )
    if alphas := _known(item.alpha for item in validation.by_label.values()):
        yield f"Krippendorff's alpha between the coders was {_mean_and_range(alphas)}."


def _figures(validation: Validation) -> Iterator[str]:
    used = {label: item for label, item in validation.by_label.items() if item.labelled}
    measures = _known(item.f and item.f.value for item in used.values())
    kappas = _known(item.kappa for item in used.values())
    if measures and kappas:
        yield (
            f"Weighted for the design, the classifier's F1 against that coding was "
            f"{_mean_and_range(measures)}, and Cohen's kappa {_mean_and_range(kappas)}."
        )
    yield (
        "Shares were corrected for its errors by stratified prediction-powered inference "
        "(after Angelopoulos et al., 2023), with a fitted weight on its scores and Wilson-type "
        "95% intervals for the share among these posts."
    )
    shares = [
        f"{label} {item.corrected.value:.1%} ({item.corrected.low:.1%} to "
        f"{item.corrected.high:.1%}; uncorrected {item.raw:.1%})"
        for label, item in sorted(used.items(), key=lambda pair: -pair[1].corrected.value)
    ]
    if shares:
        yield f"The corrected shares were: {', '.join(shares)}."


def _known(values: Iterable[float | None]) -> list[float]:
    return [value for value in values if value is not None]


def _mean_and_range(values: list[float]) -> str:
    if len(values) == 1:
        return f"{values[0]:.2f}"
    return (
        f"{fmean(values):.2f} (mean of {len(values)} labels, "
        f"from {min(values):.2f} to {max(values):.2f})"
    )
