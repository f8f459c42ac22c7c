"""Saves the large encoder as int8 ONNX."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import torch
from onnx import TensorProto
from torch import Tensor, nn
from transformers import BertModel

from qa_front.classification.encoder import LARGE, MAX_PIECES
from qa_front.parse.asking import MARKS
from tools.building.onnx_graph import Graph

_CLIPPED = 0.05  # the share of texts whose most extreme value is cut off, so that the steps are finer for all

Ranges = dict[nn.Module, tuple[float, float]]


class RangedGraph(Graph):
    """It knows the range of each linear layer's input."""

    def __init__(self, ranges: Ranges) -> None:
        super().__init__()
        self.ranges = ranges

    def through(self, values: str, *layers: nn.Linear) -> str:
        """Layers that share their input are one product."""
        weights, bias = (torch.cat([getattr(layer, part) for layer in layers]) for part in ("weight", "bias"))
        return self.linear(values, weights, bias, *self.ranges[layers[0]])

    def added_and_normalised(self, one: str, other: Any, norm: nn.LayerNorm) -> str:
        return self.op("LayerNormalization", self.op("Add", one, other), norm.weight, norm.bias, epsilon=norm.eps)


def embedded(graph: RangedGraph, pieces: str, embeddings: Any) -> str:
    positions = embeddings.position_embeddings.weight[:MAX_PIECES] + embeddings.token_type_embeddings.weight[0]
    used = graph.op("Slice", positions, [0], graph.op("Shape", pieces, start=1, end=2))
    return graph.added_and_normalised(pieces, used, embeddings.LayerNorm)


def through_layer(graph: RangedGraph, states: str, layer: Any) -> str:
    op, attention = graph.op, layer.attention.self
    size = attention.attention_head_size
    heads = attention.query.out_features // size
    joined = graph.through(states, attention.query, attention.key, attention.value)
    by_head = op("Transpose", op("Reshape", joined, [0, 0, 3 * heads, size]), perm=[0, 2, 1, 3])
    queries, keys, values = op("Split", by_head, outputs=3, axis=1)
    attended = op("MatMul", op("Softmax", op("FusedMatMul", queries, keys, transB=1, alpha=size**-0.5)), values)
    attended = op("Reshape", op("Transpose", attended, perm=[0, 2, 1, 3]), [0, 0, heads * size])
    output = layer.attention.output
    states = graph.added_and_normalised(graph.through(attended, output.dense), states, output.LayerNorm)
    widened = op("Gelu", graph.through(states, layer.intermediate.dense))
    return graph.added_and_normalised(graph.through(widened, layer.output.dense), states, layer.output.LayerNorm)


def logits_of(graph: RangedGraph, states: str, leave: Any) -> str:
    hidden = graph.op("Tanh", graph.through(graph.op("ReduceMean", states, axes=[1]), leave.hidden))
    changes = graph.op("Reshape", graph.through(hidden, leave.by_mark), [0, len(MARKS), -1])
    labels = leave.shared.out_features - leave.by_mark.out_features // len(MARKS)
    return graph.op("Add", graph.through(hidden, leave.shared), graph.op("Pad", changes, [0, 0, labels, 0, 0, 0]))


def input_ranges(run: Callable[[Tensor], object], samples: Sequence[list[int]]) -> Ranges:
    """Of each linear layer that `run` passes the pieces of a text through."""
    seen: dict[nn.Module, list[Tensor]] = defaultdict(list)

    def watch(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        if isinstance(layer, nn.Linear):
            seen[layer].append(torch.stack(inputs[0].aminmax()))

    with torch.no_grad(), nn.modules.module.register_module_forward_pre_hook(watch):
        for pieces in samples:
            run(torch.tensor([pieces]))
    extremes = {layer: torch.stack(pairs).T for layer, pairs in seen.items()}
    return {
        layer: (min(lows.quantile(_CLIPPED).item(), 0), highs.quantile(1 - _CLIPPED).item())
        for layer, (lows, highs) in extremes.items()
    }


def export(body: BertModel, leave: nn.Module, samples: Sequence[list[int]]) -> None:
    """`leave` is the last exit, and `samples` are the pieces of typical texts, which fix the scales."""
    body.requires_grad_(False), leave.requires_grad_(False)
    graph = RangedGraph(input_ranges(lambda pieces: leave(body(pieces).last_hidden_state.mean(1)), samples))
    states = embedded(graph, "vectors", body.embeddings)
    for layer in body.encoder.layer:
        states = through_layer(graph, states, layer)
    graph.save(LARGE.path, {"vectors": TensorProto.FLOAT}, {logits_of(graph, states, leave): TensorProto.FLOAT})
