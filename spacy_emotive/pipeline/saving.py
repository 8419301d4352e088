"""The pipeline folder that a learning command writes."""

import os
from collections.abc import Collection
from hashlib import sha256
from pathlib import Path
from typing import Any

from spacy_emotive.engine.model import Model
from spacy_emotive.errors import EmotiveError
from spacy_emotive.util.atomic import PathLike

from .loading import blank_pipeline

_PIPELINE_PARTS = ("config.cfg", "emotive", "meta.json", "tokenizer", "vocab")
# A digest of the pipeline as a command wrote it. `nlp.to_disk` neither copies nor renews it.
_SEAL = Path("emotive", "as-written.sha256")
_IGNORED = {".DS_Store", "Thumbs.db"}


def save_pipeline(model: Model, folder: PathLike) -> None:
    """Write a model as a pipeline that `spacy.load`, `spacy package` and `Analyzer` all open."""
    nlp = blank_pipeline("en" if model.lang == "en" else "xx")
    nlp.meta["name"] = "emotive"
    component: Any = nlp.add_pipe("emotive")
    component.use_model(model)
    nlp.to_disk(os.fspath(folder))
    Path(folder, _SEAL).write_bytes(_digest(Path(folder)))


def check_replaceable(folder: Path, command: str, own_files: Collection[str] = ()) -> bool:
    """Raise unless the folder is new, is empty, or holds just an earlier output; say if it does.

    own_files: what the command writes beside the pipeline.
    """
    if not folder.exists():
        return False
    if not folder.is_dir():
        raise EmotiveError(f"Cannot write {folder}: it is a file. Give the name of a folder.")
    names = {path.name for path in folder.iterdir()} - _IGNORED
    is_pipeline = names >= {*own_files, "emotive"}
    if others := sorted(names.difference(_PIPELINE_PARTS, own_files) if is_pipeline else names):
        raise EmotiveError(
            f"Cannot replace {folder}: it holds {others[0]}, and is more than an earlier output "
            f"of {command}. Give another folder."
        )
    seal = folder / _SEAL
    if is_pipeline and not (seal.is_file() and seal.read_bytes() == _digest(folder)):
        raise EmotiveError(
            f"Cannot replace {folder}: its pipeline is not as {command} wrote it, so it may hold "
            "terms or settings of yours. Give another folder, or delete this one."
        )
    return is_pipeline


def _digest(folder: Path) -> bytes:
    parts = [folder / name for name in _PIPELINE_PARTS]
    digest = sha256()
    for path in sorted([*parts, *(path for part in parts for path in part.rglob("*"))]):
        if path.is_file() and path != folder / _SEAL and path.name not in _IGNORED:
            digest.update(os.fsencode(path.relative_to(folder).as_posix()) + path.read_bytes())
    return digest.hexdigest().encode()
