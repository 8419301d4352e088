import logging
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from scripts.builder import PostFiles, run_builder
from spacy_emotive import Analyzer, data
from spacy_emotive.util.atomic import replacing_file

from .build import Build
from .calibration import calibrated
from .dev_sets import DevSets
from .feeling_figures import deletion_figures, feeling_figures, headline_figures
from .figures import System, case_figures, label_figures, markdown_table
from .sources import read_labels


def _folder(help: str) -> object:
    return typer.Option(exists=True, file_okay=False, help=help)


def main(
    posts: PostFiles,
    goemotions: Annotated[Path, _folder("The folder of its splits.")],
    xed: Annotated[Path, _folder("The folder of its English files.")],
    dev: Annotated[Path, _folder("The sets that calibrate and measure; see docs/accuracy.md.")],
    checkpoints: Annotated[Path, typer.Option(help="A stopped build goes on from this folder.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to write to.")],
) -> None:
    """Build the context model and the fast model, and print their figures."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("scripts").setLevel(logging.INFO)
    checkpoints.mkdir(parents=True, exist_ok=True)
    build = Build(posts, goemotions / "train.tsv", xed, checkpoints)
    tuning = DevSets(dev, goemotions, build.rules.emotion_names, tuning=True)
    analyzers = {}
    for name, classifier, file in (
        ("context model", build.student, data.CONTEXT_CLASSIFIER.name),
        ("fast model", build.fast_student, data.FAST_CLASSIFIER.name),
    ):
        model = calibrated(replace(build.rules, classifier=classifier), tuning)
        assert model.classifier
        with replacing_file(output / file) as draft:
            draft.write_bytes(model.classifier.to_bytes())
        analyzers[name] = Analyzer.from_model(model)

    reported = replace(tuning, tuning=False)
    held_out = read_labels("held_out.tsv", build.texts)
    figures = {
        name: label_figures(System.of(analyzer), reported)
        | case_figures(analyzer)
        | deletion_figures(analyzer, [post.text for post in held_out])
        for name, analyzer in analyzers.items()
    }
    context = analyzers["context model"]
    figures["context model"] |= feeling_figures(context, held_out)
    figures["context model"] |= headline_figures(context, reported.whole("headline-roles"))
    print(markdown_table(figures))


if __name__ == "__main__":
    run_builder(main)
