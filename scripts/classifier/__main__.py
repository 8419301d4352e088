from pathlib import Path
from typing import Annotated

import typer

from scripts.builder import Output, PostFiles, run_builder
from spacy_emotive.posts import PostReader
from spacy_emotive.util.atomic import replacing_file

from .build import build_classifier


def main(
    posts: PostFiles,
    output: Output,
    goemotions: Annotated[Path, typer.Option(exists=True, help="Its train.tsv.")],
    xed: Annotated[Path, typer.Option(exists=True, help="The folder of its English files.")],
) -> None:
    """Build the bundled classifier."""
    classifier = build_classifier([post.text for post in PostReader(posts)], goemotions, xed)
    with replacing_file(output) as draft:
        draft.write_bytes(classifier.to_bytes())


if __name__ == "__main__":
    run_builder(main)
