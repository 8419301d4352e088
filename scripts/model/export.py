"""Turns the trained transformer into the context model that ships."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic

from spacy_emotive.classifiers.context import ContextClassifier
from spacy_emotive.classifiers.passages import Floats
from spacy_emotive.classifiers.pieces import TRAIT_BITS

from .transformer import Network, Transformer


def exported(network: Transformer, blank: ContextClassifier) -> ContextClassifier:
    """`blank` has the vocabulary."""
    weights, bias = output_layer(network)
    return replace(blank, network=to_onnx(network), output_weights=weights, output_bias=bias)


def output_layer(network: Network) -> tuple[Floats, Floats]:
    weights, bias = (x.detach().double().numpy() for x in network.output.parameters())
    return weights.T.copy(), bias


def to_onnx(network: Network) -> bytes:
    """All but the output layer, with weights of eight bits."""
    with TemporaryDirectory() as folder:
        whole, small = Path(folder, "whole.onnx"), Path(folder, "small.onnx")
        torch.onnx.export(
            network,
            (torch.zeros(1, 7, dtype=torch.int32), torch.zeros(1, 7, TRAIT_BITS)),
            whole,
            input_names=["ids", "traits"],
            output_names=["features", "marks", "states"],
            dynamic_axes={name: {1: "pieces"} for name in ("ids", "traits", "marks", "states")},
            opset_version=17,
            dynamo=False,
        )
        nodes = onnx.load(whole).graph.node
        quantize_dynamic(
            whole,
            small,
            nodes_to_quantize=[n.name for n in nodes if n.name.startswith(("/blocks", "/pieces"))],
            op_types_to_quantize=["MatMul", "Gather"],
            per_channel=True,
            # With weights of seven bits, no sum saturates on a processor without VNNI.
            reduce_range=True,
        )
        return small.read_bytes()
