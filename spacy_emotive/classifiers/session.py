"""Runs the context model's network with ONNX Runtime."""

from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from importlib.util import find_spec
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .answers import NEVER
from .passages import Floats
from .pieces import Pieces, unpack_traits

# Fewer passages than this do not repay the start of a thread.
_PASSAGES_A_THREAD = 8
NO_RUNTIME = (
    "The context model needs onnxruntime, which is not installed. It has no build for Python 3.15 "
    "or later yet."
)


class NetworkOutput(NamedTuple):
    """`features` is by passage. The others are by piece, with one more row for a word with none."""

    features: Floats
    marks: NDArray[np.float32]
    weights: NDArray[np.float32]


def has_runtime() -> bool:
    return find_spec("onnxruntime") is not None


def run_network(
    network: bytes, pieces: Pieces, threads: int, outputs: Floats | None = None
) -> NetworkOutput:
    """`outputs` is a layer on the features, if each piece's part in it is wanted.

    Each passage has a call of its own. That is as fast as a batch in 8-bit arithmetic, whose
    scales would otherwise make a score depend on the other texts of its batch.
    """
    session, edges = open_session(network), pieces.edges.tolist()
    width, mark_count, state_width = (output.shape[-1] for output in session.get_outputs())
    features = np.zeros((len(edges) - 1, width))
    marks = np.full((len(pieces.ids) + 1, mark_count), NEVER, np.float32)
    weights = np.full((len(marks), 0 if outputs is None else outputs.shape[1]), NEVER, np.float32)
    ids, traits = pieces.ids[None], unpack_traits(pieces.traits)[None]

    def run(first: int, step: int) -> None:
        for number in range(first, len(features), step):
            if (start := edges[number]) == (end := edges[number + 1]):
                continue
            inputs = {"ids": ids[:, start:end], "traits": traits[:, start:end]}
            features[number], marks[start:end], states = session.run(None, inputs)
            if outputs is not None:
                added = states[0] @ outputs[:state_width]
                weights[start:end] = added - added.mean(axis=0)

    threads = min(threads, len(features) // _PASSAGES_A_THREAD)
    if threads <= 1:
        run(0, 1)
    else:
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(run, range(threads), [threads] * threads))
    return NetworkOutput(features, marks, weights)


@lru_cache(maxsize=2)
def open_session(network: bytes) -> Any:
    """A session has no threads of its own, so it survives a fork, and any thread may call it."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # Memory plans are kept for each length of input, and gain nothing on inputs this small.
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(
        network,
        options,
        providers=["CPUExecutionProvider"],
        # The fused operator is slower than the two that it replaces.
        disabled_optimizers=["SkipLayerNormFusion"],
    )
