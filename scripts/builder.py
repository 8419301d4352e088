"""What the programs that rebuild the bundled data share."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from spacy_emotive.errors import EmotiveError

PostFiles = Annotated[list[Path], typer.Argument(metavar="POSTS...", help="Unlabelled posts.")]
Output = Annotated[Path, typer.Option("--output", "-o", help="The file to write.")]


def run_builder(command: Callable[..., None]) -> None:
    """Run a function as a program that reports a user's error without a traceback."""
    try:
        typer.run(command)
    except EmotiveError as error:
        raise SystemExit(f"Error: {error}") from None
