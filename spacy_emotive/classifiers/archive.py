"""The saved form of a classifier: NumPy arrays, and its names as JSON. Nothing is pickled."""

import io
import json
from typing import Any

import numpy as np


def write_archive(names: dict[str, Any], **arrays: Any) -> bytes:
    buffer = io.BytesIO()
    np.savez(buffer, names=np.frombuffer(json.dumps(names).encode(), np.uint8), **arrays)
    return buffer.getvalue()


def read_archive(content: bytes) -> tuple[dict[str, Any], dict[str, Any]]:
    with np.load(io.BytesIO(content), allow_pickle=False) as saved:
        arrays = dict(saved)
    return json.loads(arrays.pop("names").tobytes()), arrays
