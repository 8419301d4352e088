"""The pipeline folder that a learning command writes."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

from spacy_emotive.engine import storage
from spacy_emotive.engine.model import Model
from spacy_emotive.errors import EmotiveError
from spacy_emotive.util.atomic import PathLike

from .loading import blank_pipeline

_PIPELINE_PARTS = {"config.cfg", "emotive", "meta.json", "tokenizer", "vocab"}


def save_pipeline(model: Model, folder: PathLike) -> None:
    """Write a model as a pipeline that `spacy.load`, `spacy package` and `Analyzer` all open."""
    nlp = blank_pipeline("en" if model.lang == "en" else "xx")
    nlp.meta["name"] = "emotive"
    component: Any = nlp.add_pipe("emotive")
    component.use_model(model)
    nlp.to_disk(os.fspath(folder))


def check_replaceable(folder: Path, command: str, own_files: Collection[str] = ()) -> bool:
    """Raise unless the folder is new, is empty, or holds just an earlier output; say if it does.

    own_files: what the command writes beside the pipeline.
    """
    if not folder.exists():
        return False
    if not folder.is_dir():
        raise EmotiveError(f"Cannot write {folder}: it is a file. Give the name of a folder.")
    names = {path.name for path in folder.iterdir()} - {".DS_Store"}
    is_earlier = names >= set(own_files) and (folder / "emotive" / storage.MANIFEST).exists()
    if others := sorted(names - _PIPELINE_PARTS - set(own_files) if is_earlier else names):
        raise EmotiveError(
            f"Cannot replace {folder}: it holds {others[0]}, and is more than an earlier output "
            f"of {command}. Give another folder."
        )
    return is_earlier
