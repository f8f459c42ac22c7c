"""Saves the encoder as int8 ONNX, a file for each stage.

The graph is written out here, as onnxruntime's own quantiser either scales by the whole batch, which lets one text
affect another, or leaves the products unfused, which is slower.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn
from transformers import BertModel

from qa_front.classification.encoder import FOLDER, MAX_PIECES
from qa_front.parse.asking import MARKS

_FUSED = ("FusedMatMul", "Gelu", "MatMulIntegerToFloat")  # onnxruntime's own operators
_LARGEST_WEIGHT = 63  # seven bits cannot overflow on processors without VNNI, so every machine gets the same answers
_CLIPPED = 0.05  # the share of texts whose most extreme value is cut off, so that the steps are finer for all

Ranges = dict[nn.Module, tuple[float, float]]


class Graph:
    def __init__(self, ranges: Ranges) -> None:
        self._ranges = ranges
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def op(self, kind: str, *inputs: Any, outputs: int = 1, **attributes: Any) -> Any:
        """An input is the name of an earlier output, or else a constant."""
        names = [f"{kind}{len(self._nodes)}_{number}" for number in range(outputs)]
        given = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        domain = "com.microsoft" if kind in _FUSED else ""
        self._nodes.append(helper.make_node(kind, given, names, domain=domain, **attributes))
        return names[0] if outputs == 1 else names

    def linear(self, values: str, *layers: nn.Linear) -> str:
        """Layers that share their input are one product."""
        weights, bias = (torch.cat([getattr(layer, part) for layer in layers]) for part in ("weight", "bias"))
        low, high = self._ranges[layers[0]]
        step = np.float32((high - low) / 255)
        zero = np.uint8(round(-low / step))
        scales = weights.abs().amax(1) / _LARGEST_WEIGHT
        quantised = self.op("QuantizeLinear", values, step, zero), (weights.T / scales).round().to(torch.int8)
        return self.op("MatMulIntegerToFloat", *quantised, step, scales, zero, "", bias)

    def added_and_normalised(self, one: str, other: Any, norm: nn.LayerNorm) -> str:
        return self.op("LayerNormalization", self.op("Add", one, other), norm.weight, norm.bias, epsilon=norm.eps)

    def model(self, states: str, logits: str) -> onnx.ModelProto:
        first, *last = (
            helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [None] * 3)
            for name in ("states", states, logits)
        )
        versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        graph = helper.make_graph(self._nodes, "stage", [first], last, self._constants)
        return helper.make_model(graph, opset_imports=versions, ir_version=8)

    def _constant(self, value: Any) -> str:
        self._constants.append(numpy_helper.from_array(np.asarray(value), f"constant{len(self._constants)}"))
        return self._constants[-1].name


def embedded(graph: Graph, pieces: str, embeddings: Any) -> str:
    positions = embeddings.position_embeddings.weight[:MAX_PIECES] + embeddings.token_type_embeddings.weight[0]
    used = graph.op("Slice", positions, [0], graph.op("Shape", pieces, start=1, end=2))
    return graph.added_and_normalised(pieces, used, embeddings.LayerNorm)


def through_layer(graph: Graph, states: str, layer: Any) -> str:
    op, attention = graph.op, layer.attention.self
    size = attention.attention_head_size
    heads = attention.query.out_features // size
    joined = graph.linear(states, attention.query, attention.key, attention.value)
    by_head = op("Transpose", op("Reshape", joined, [0, 0, 3 * heads, size]), perm=[0, 2, 1, 3])
    queries, keys, values = op("Split", by_head, outputs=3, axis=1)
    attended = op("MatMul", op("Softmax", op("FusedMatMul", queries, keys, transB=1, alpha=size**-0.5)), values)
    attended = op("Reshape", op("Transpose", attended, perm=[0, 2, 1, 3]), [0, 0, heads * size])
    output = layer.attention.output
    states = graph.added_and_normalised(graph.linear(attended, output.dense), states, output.LayerNorm)
    widened = op("Gelu", graph.linear(states, layer.intermediate.dense))
    return graph.added_and_normalised(graph.linear(widened, layer.output.dense), states, layer.output.LayerNorm)


def logits_of(graph: Graph, states: str, leave: Any) -> str:
    hidden = graph.op("Tanh", graph.linear(graph.op("ReduceMean", states, axes=[1]), leave.hidden))
    changes = graph.op("Reshape", graph.linear(hidden, leave.by_mark), [0, len(MARKS), -1])
    labels = leave.shared.out_features - leave.by_mark.out_features // len(MARKS)
    return graph.op("Add", graph.linear(hidden, leave.shared), graph.op("Pad", changes, [0, 0, labels, 0, 0, 0]))


def input_ranges(body: BertModel, exits: nn.ModuleList, samples: Sequence[list[int]]) -> Ranges:
    seen: dict[nn.Module, list[Tensor]] = defaultdict(list)

    def watch(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        if isinstance(layer, nn.Linear):
            seen[layer].append(torch.stack(inputs[0].aminmax()))

    with torch.no_grad(), nn.modules.module.register_module_forward_pre_hook(watch):
        for pieces in samples:
            _, *layers = body(torch.tensor([pieces]), output_hidden_states=True).hidden_states
            depth = len(layers) // len(exits)
            for leave, states in zip(exits, layers[depth - 1 :: depth], strict=True):
                leave(states.mean(1))
    extremes = {layer: torch.stack(pairs).T for layer, pairs in seen.items()}
    return {
        layer: (min(lows.quantile(_CLIPPED).item(), 0), highs.quantile(1 - _CLIPPED).item())
        for layer, (lows, highs) in extremes.items()
    }


def export(body: BertModel, exits: nn.ModuleList, samples: Sequence[list[int]]) -> None:
    """`samples` are the pieces of typical texts, which fix the scales."""
    body.requires_grad_(False), exits.requires_grad_(False)
    ranges, depth = input_ranges(body, exits, samples), len(body.encoder.layer) // len(exits)
    FOLDER.mkdir(exist_ok=True)
    for number, leave in enumerate(exits):
        graph = Graph(ranges)
        states = "states" if number else embedded(graph, "states", body.embeddings)
        for layer in body.encoder.layer[number * depth : (number + 1) * depth]:
            states = through_layer(graph, states, layer)
        onnx.save(graph.model(states, logits_of(graph, states, leave)), FOLDER / f"stage_{number + 1}.onnx")
