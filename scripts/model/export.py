"""Turns the trained transformer into the context model that ships."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic

from spacy_emotive.classifiers.context import ContextClassifier
from spacy_emotive.classifiers.pieces import TRAIT_BITS

from .transformer import Transformer


def exported(network: Transformer, blank: ContextClassifier) -> ContextClassifier:
    """`blank` has the vocabulary."""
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
        return replace(
            blank,
            network=small.read_bytes(),
            output_weights=network.output.weight.detach().double().numpy().T.copy(),
            output_bias=network.output.bias.detach().double().numpy(),
        )
