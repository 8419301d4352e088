"""Imports of the libraries that only some features need."""

import importlib
from types import ModuleType

from spacy_emotive.errors import EmotiveError


def require(module: str, *, extra: str, package: str | None = None) -> ModuleType:
    """Import `module`, or raise an error that gives the command that installs it.

    `extra` is the extra of ours that holds the library. `package` is the library's name for pip,
    where that is not the first part of `module`.
    """
    library = module.partition(".")[0]
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] != library:
            raise
        package = package or library
        raise EmotiveError(
            f"This needs {package}, from the optional '{extra}' extra. "
            f"Install it with: pip install {package}"
        ) from error
