"""Checks a project's downloads. `spacy project assets` keeps a bad file and reports success."""

import hashlib
from pathlib import Path

import srsly
import typer


def main(project: Path) -> None:
    faults = []
    for asset in srsly.read_yaml(project)["assets"]:
        path = project.parent / asset["dest"]
        if "checksum" not in asset:
            continue
        if not path.is_file():
            faults.append(f"{path} is missing.")
        elif hashlib.md5(path.read_bytes(), usedforsecurity=False).hexdigest() != asset["checksum"]:
            faults.append(f"{path} has the wrong checksum.")
    if faults:
        raise SystemExit("\n".join([*faults, "Fetch them with: spacy project assets --extra"]))


if __name__ == "__main__":
    typer.run(main)
