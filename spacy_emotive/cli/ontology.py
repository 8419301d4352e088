"""`emotive ontology check` and `emotive ontology export`."""

import sys
from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from spacy_emotive.errors import EmotiveError
from spacy_emotive.util.atomic import refuse_to_replace_input, replacing_file

from .options import Model, Ontology, open_analyzer

app = typer.Typer(help="Check your own terms, or export the ontology.", no_args_is_help=True)


class RdfFormat(StrEnum):
    turtle = "turtle"
    xml = "xml"
    nt = "nt"


@app.command()
def check(
    file: Annotated[Path, typer.Argument(help="Turtle, RDF/XML, N-Triples, CSV or Excel.")],
    model: Model = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Check it as a whole ontology, not as changes.")
    ] = False,
) -> None:
    """Name each faulty term and its fault, and each part of the file that has no effect."""
    analyzer = open_analyzer(model, ontology=file, replace_ontology=replace)
    entries = analyzer.model.lexicon.statements.entries
    counts = Counter("removed" if e.removed else e.kind for e in entries if e.custom)
    changes = ", ".join(f"{kind}: {count}" for kind, count in counts.items()) or "none"
    typer.echo(f"{file} has no faults. Entries that it sets: {changes}.")
    if analyzer.model.ontology_replaced:
        typer.echo("It stands alone, without the bundled terms, hashtag lists and classifier.")
    typer.echo(f"Labels: {', '.join(analyzer.labels)}")


@app.command()
def export(
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .ttl, .owl, .rdf or .nt file. Else it is printed."),
    ] = None,
    rdf_format: Annotated[
        RdfFormat | None, typer.Option("--format", help="Overrides the file's ending.")
    ] = None,
    model: Model = None,
    ontology: Ontology = None,
) -> None:
    """Write the ontology as RDF, for Protégé."""
    from spacy_emotive.ontology.rdf import FORMATS, write_rdf

    chosen = rdf_format or FORMATS.get(output.suffix.lower() if output else ".ttl")
    if chosen is None:
        raise EmotiveError(f"{output}: end the name in {', '.join(FORMATS)}, or give --format.")
    statements = open_analyzer(model, ontology=ontology).model.lexicon.statements
    content = write_rdf(statements, str(chosen)).encode()
    if output is None:
        sys.stdout.buffer.write(content)
        return
    refuse_to_replace_input(output, filter(None, [model, ontology]))
    with replacing_file(output) as draft:
        draft.write_bytes(content)
