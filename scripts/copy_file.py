"""Copies a file. project.yml has no shell, and Windows has no `cp`."""

import shutil
from pathlib import Path

from spacy_emotive.util.atomic import replacing_file

from .builder import Output, run_builder


def main(file: Path, output: Output) -> None:
    with file.open("rb") as source, replacing_file(output) as draft, draft.open("wb") as copy:
        shutil.copyfileobj(source, copy)


if __name__ == "__main__":
    run_builder(main)
