"""Keeps a run's last round on disk, so that it can go on after an interruption."""

import json
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from spacy_emotive.hashtags.lists import Listed
from spacy_emotive.util.atomic import replacing_file

from .rounds import Progress


class Checkpoint:
    """`identity` stands for all that the rounds depend on: another run's file is not used."""

    def __init__(self, output: Path, identity: str) -> None:
        output = output.resolve()
        self._path = output.with_name(f"{output.name}.checkpoint.npz")
        self._identity = identity

    def load(self) -> Progress | None:
        try:
            with np.load(self._path) as saved:
                identity, number, lists = json.loads(saved["state"].tobytes())
                weights = saved.get("weights")
        except (BadZipFile, EOFError, FileNotFoundError, KeyError, ValueError):
            return None
        if identity != self._identity:
            return None
        return Progress({tag: Listed(*item) for tag, item in lists.items()}, number, weights)

    def save(self, progress: Progress) -> None:
        state = json.dumps([self._identity, progress.round, progress.lists]).encode()
        arrays: dict = {"state": np.frombuffer(state, np.uint8)}
        if progress.weights is not None:
            arrays["weights"] = progress.weights
        with replacing_file(self._path) as draft:
            np.savez(draft, **arrays)

    def remove(self) -> None:
        self._path.unlink(missing_ok=True)
