"""The saved form of a Model: a few files of plain data. Nothing is pickled."""

import json
import zlib
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from spacy_emotive.classifiers.context import ContextClassifier
from spacy_emotive.classifiers.fast import FastClassifier
from spacy_emotive.classifiers.session import NO_RUNTIME, has_runtime
from spacy_emotive.errors import EmotiveError
from spacy_emotive.hashtags.lists import Listed
from spacy_emotive.ontology.lexicon import Lexicon
from spacy_emotive.util.atomic import PathLike, replacing_file
from spacy_emotive.util.label_names import plain_label

from .model import Model, file_key

FORMAT_VERSION = 2
MANIFEST = "emotive.json"
_ONTOLOGY, _HASHTAGS = "ontology.json", "hashtags.json"
_CLASSIFIER_FILES: dict[Any, str] = {
    FastClassifier: "classifier.npz",
    ContextClassifier: "context.npz",
}
_PARTS = (_ONTOLOGY, _HASHTAGS, *_CLASSIFIER_FILES.values())


class _CannotRun(EmotiveError):
    """Any other error in reading a model means that it is damaged."""


def to_files(model: Model) -> dict[str, bytes]:
    hashtags = [[tag, tag in model.own_hashtags, *listed] for tag, listed in model.hashtags.items()]
    files = {_ONTOLOGY: model.lexicon.to_json().encode(), _HASHTAGS: json.dumps(hashtags).encode()}
    if model.classifier:
        files[_CLASSIFIER_FILES[type(model.classifier)]] = model.classifier.to_bytes()
    manifest = {
        "format_version": FORMAT_VERSION,
        "labels": model.labels,
        "threshold": model.threshold,
        "sure_floor": model.sure_floor,
        "own_only": model.own_only,
        "settings": vars(model.settings),
        "ontology_file": model.ontology_file,
        "hashtag_file": model.hashtag_file,
        "ontology_replaced": model.ontology_replaced,
        "added_terms": model.added_terms,
        "checksums": {name: _checksum(content) for name, content in files.items()},
    }
    return files | {MANIFEST: json.dumps(manifest, indent=2).encode()}


def from_files(files: Mapping[str, bytes], source: str) -> Model:
    part = MANIFEST
    try:
        manifest = json.loads(files[MANIFEST])
        if (version := manifest["format_version"]) > FORMAT_VERSION:
            raise _CannotRun(
                f"{source} was saved in format {version}, and this spacy-emotive reads up to "
                f"{FORMAT_VERSION}. Upgrade spacy-emotive."
            )
        if version == 1:
            manifest = _from_format_1(manifest)
        for part, checksum in manifest["checksums"].items():
            if _checksum(files[part]) != checksum:
                raise ValueError(part)
        part = MANIFEST
        hashtags = json.loads(files[_HASHTAGS])
        classifier = None
        for kind, name in _CLASSIFIER_FILES.items():
            if name in manifest["checksums"]:
                classifier = kind.from_bytes(files[name])
        if isinstance(classifier, ContextClassifier) and not has_runtime():
            raise _CannotRun(f"{source} holds a context model. {NO_RUNTIME}")
        labels = manifest["labels"]
        if not labels or labels != list(dict.fromkeys(map(plain_label, labels))):
            raise ValueError(labels)
        model = Model(
            labels=tuple(labels),
            lexicon=Lexicon.from_json(files[_ONTOLOGY]),
            hashtags={tag: Listed(*listed) for tag, _, *listed in hashtags},
            classifier=classifier,
            sure_floor=float(manifest["sure_floor"]),
            own_only=bool(manifest["own_only"]),
            own_hashtags=frozenset(tag for tag, is_own, *_ in hashtags if is_own),
            ontology_file=manifest["ontology_file"],
            hashtag_file=manifest["hashtag_file"],
            ontology_replaced=manifest["ontology_replaced"],
            added_terms=tuple(manifest["added_terms"]),
        )
        return model.configured(threshold=float(manifest["threshold"]), **manifest["settings"])
    except _CannotRun:
        raise
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        state = "has been changed or cut short" if part in files else "is missing"
        raise EmotiveError(f"{source} is damaged: {part} {state}.") from error


def save(model: Model, folder: PathLike) -> None:
    # Every file is written before any takes the place of an earlier one.
    files = to_files(model)
    with ExitStack() as drafts:
        for name, content in files.items():
            drafts.enter_context(replacing_file(Path(folder, name))).write_bytes(content)
    for name in set(_PARTS) - files.keys():
        Path(folder, name).unlink(missing_ok=True)


def load(folder: PathLike) -> Model:
    """The model in one component's folder."""
    paths = (Path(folder, name) for name in (MANIFEST, *_PARTS))
    return from_files(
        {path.name: path.read_bytes() for path in paths if path.exists()}, str(folder)
    )


def find_component(pipeline: PathLike) -> Path:
    """The folder of our component in a saved pipeline, or in a package made from one."""
    root = Path(pipeline)
    if not root.is_dir():
        raise EmotiveError(f"{root}: no such model folder.")
    for depth in ("", "*/", "*/*/", "*/*/*/"):
        found = sorted(
            {path.parent for name in (MANIFEST, _HASHTAGS) for path in root.glob(depth + name)}
        )
        if len(found) == 1:
            return found[0]
        if found:
            raise EmotiveError(
                f"{root} holds several models. Give one of: {', '.join(map(str, found))}."
            )
    raise EmotiveError(f"{root} is not a saved pipeline with an emotive component.")


def _from_format_1(manifest: dict[str, Any]) -> dict[str, Any]:
    """That format held whole paths, and its classifiers were made for a lower floor."""
    paths = {name: manifest[name] for name in ("ontology_file", "hashtag_file")}
    keys = {name: path and file_key(path) for name, path in paths.items()}
    return {"ontology_replaced": False, **manifest, **keys, "sure_floor": 0.35, "own_only": False}


def _checksum(content: bytes) -> int:
    # Git on Windows may rewrite line ends, which does JSON no harm.
    return zlib.crc32(content.replace(b"\r", b""))
