"""Outputs that appear whole or not at all, so that a failure never costs an earlier result."""

import errno
import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from spacy_emotive.errors import EmotiveError

PathLike = str | os.PathLike[str]


@contextmanager
def replacing_file(path: PathLike) -> Iterator[Path]:
    """Yield a temporary path to write to, which becomes `path` if the block ends without error.

    A device or named pipe, such as /dev/null, cannot be replaced, and is yielded as it is.
    An OSError in the block is raised as an EmotiveError that names `path`.
    """
    path = Path(path)
    with write_errors(path):
        if path.is_dir():
            raise EmotiveError(f"Cannot write {path}: it is a folder. Give the name of a file.")
        if path.exists() and not path.is_file():
            yield path
            return
        target = path.resolve()
        with _folder_beside(target) as staging:
            draft = staging / path.name
            yield draft
            _settle(draft)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)


@contextmanager
def replacing_folder(path: PathLike) -> Iterator[Path]:
    """Yield an empty folder to fill, which becomes `path` if the block ends without error.

    All that `path` held is then gone: the caller checks first that it is an earlier output.
    An OSError in the block is raised as an EmotiveError that names `path`.
    """
    path = Path(path)
    with write_errors(path):
        target = path.resolve()
        if target.exists() and not target.is_dir():
            raise EmotiveError(f"Cannot write {path}: it is a file. Give the name of a folder.")
        if Path.cwd().is_relative_to(target):
            raise EmotiveError(f"Cannot replace {path}: it holds the working folder.")
        with _folder_beside(target) as staging:
            draft, earlier = staging / "new", staging / "earlier"
            draft.mkdir()
            try:
                yield draft
            except EmotiveError as error:
                # It would name a file of the draft, which the user never sees.
                if isinstance(error.__cause__, OSError):
                    raise error.__cause__ from None
                raise
            for file in draft.rglob("*"):
                if file.is_file():
                    _settle(file)
            # No system renames onto a folder that has content, so this takes two steps.
            try:
                if target.exists():
                    shutil.copymode(target, draft)
                    target.rename(earlier)
                draft.rename(target)
            finally:
                if earlier.exists() and not target.exists():
                    earlier.rename(target)


def refuse_to_replace_input(output: PathLike, inputs: Iterable[PathLike]) -> None:
    """Raise if `output` is one of `inputs`, under any name, or is a folder that holds one.

    Of an input that is a folder, such as a saved pipeline, all that it holds is an input too.
    """
    output = Path(output)
    if not (output.is_file() or output.is_dir()):
        return
    for given in inputs:
        source = Path("/dev/stdin" if str(given) == "-" else given)
        if not source.exists():
            continue
        if source.samefile(output) or source.resolve().is_relative_to(output.resolve()):
            loss = f"the input {given}"
        elif output.resolve().is_relative_to(source.resolve()):
            loss = f"a part of the input {given}"
        else:
            continue
        raise EmotiveError(f"Writing {output} would replace {loss}. Give the output another name.")


@contextmanager
def _folder_beside(target: Path) -> Iterator[Path]:
    """A private folder on the target's file system, where a rename is atomic."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".emotive-", dir=target.parent) as folder:
        yield Path(folder)


@contextmanager
def write_errors(path: PathLike) -> Iterator[None]:
    """Raise an OSError, such as a full disk, as an EmotiveError. A closed pipe is no error."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise EmotiveError(f"Cannot write {path}: {error.strerror or error}.") from error


@contextmanager
def closed_pipe_errors() -> Iterator[None]:
    """Raise BrokenPipeError on every system if standard output is a pipe that has been closed.

    Windows reports that as an invalid argument. It does so for a bad path too, but then names it.
    """
    try:
        yield
    except OSError as error:
        is_nameless = error.errno == errno.EINVAL and error.filename is None
        if is_nameless and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode):
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from error
        raise


def _settle(file: Path) -> None:
    """Some file systems report a full disk only when the data is forced out."""
    with file.open("r+b") as stream:
        os.fsync(stream.fileno())
