"""The `emotive` command. These modules parse arguments and print; the work is done elsewhere."""

import io
import sys
from typing import Annotated

import typer

from spacy_emotive import __version__
from spacy_emotive.errors import EmotiveError

from . import ontology
from .bootstrap import bootstrap
from .evaluate import evaluate
from .explain import explain
from .options import tell
from .report import report
from .sample import sample
from .stopping import StoppingCleanly
from .tag import tag
from .train import train
from .validate import validate

app = typer.Typer(
    cls=StoppingCleanly,
    help="Find fine-grained emotions in tweets and other informal text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(explain)
app.command()(tag)
app.command()(report)
app.command()(sample)
app.command()(validate)
app.command()(bootstrap)
app.command()(train)
app.command()(evaluate)
app.add_typer(ontology.app, name="ontology")


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"spacy-emotive {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal that cannot show an emoji gets its escape, not a crash.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="emotive")
    except (EmotiveError, OSError) as error:
        tell(f"Error: {error}")
        sys.exit(1)
