"""Saves the parser's network as int8 ONNX.

onnxruntime's int8 LSTM scales its inputs and states by the extremes of the whole batch, which would let one sentence
affect another. So every vector gets two *pins*: values that nothing reads, and that are always those extremes.
"""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from onnx import TensorProto
from torch import Tensor, nn

from qa_front.parse.network import MAX_WORDS
from tools.building.onnx_graph import Graph, quantised

_GATES = [0, 3, 1, 2]  # where torch has each of ONNX's: input, output, forget and cell
_PINS = torch.tensor([1.0, -1.0])
_PIN_BIASES = 30 * torch.stack([_PINS.abs()] * 3 + [_PINS])  # all gates wide open: no state can grow faster
_LARGEST_INPUT = 4.0  # hardly any word's vector has a larger value
_LARGEST_IN_TABLE = 31  # six bits lose nothing, and compress well


def with_room_for_pins(values: Tensor, vectors: int = 1) -> Tensor:
    """The last axis holds so many vectors, and each gets zeros at its end."""
    return nn.functional.pad(values.unflatten(-1, (vectors, -1)), (0, len(_PINS))).flatten(-2)


def embedded(graph: Graph, words: str, vectors: Tensor, spelling: Tensor) -> str:
    op, ranks = graph.op, graph.op("Gather", words, 0, axis=2)
    table, scales = quantised(with_room_for_pins(vectors), _LARGEST_IN_TABLE)
    known = op(
        "Mul", op("Cast", op("Gather", table, ranks), to=TensorProto.FLOAT), op("Gather", scales[:, None], ranks)
    )
    pinned = torch.cat([spelling, _LARGEST_INPUT * _PINS.expand(len(spelling), -1)], 1)
    spelt = op("ReduceSum", op("Gather", pinned, op("Slice", words, [1], [4], [2])), [2], keepdims=0)
    return op("Clip", op("Add", known, spelt), np.float32(-_LARGEST_INPUT), np.float32(_LARGEST_INPUT))


def through_lstm(graph: Graph, states: str, lstm: nn.LSTM, layer: int) -> str:
    """From [word, sentence, value] to [word, direction, sentence, value]."""

    def by_gate(name: str) -> Tensor:
        both_ways = torch.stack([getattr(lstm, f"{name}_l{layer}{way}") for way in ("", "_reverse")])
        return both_ways.unflatten(1, (4, -1))[:, _GATES]

    (of_input, input_scales), (of_state, state_scales) = (
        quantised(with_room_for_pins(with_room_for_pins(by_gate(name), vectors).mT).mT.flatten(1, 2))
        for name, vectors in (("weight_ih", 2 if layer else 1), ("weight_hh", 1))
    )
    bias = torch.cat([by_gate("bias_ih") + by_gate("bias_hh"), _PIN_BIASES.expand(2, -1, -1)], 2).flatten(1)
    zeros = torch.zeros_like(bias, dtype=torch.int8)
    return graph.op(
        "DynamicQuantizeLSTM",
        *(states, of_input.mT, of_state.mT, torch.cat([bias, zeros], 1), "", "", "", ""),
        *(input_scales, zeros, state_scales, zeros),
        direction="bidirectional",
        hidden_size=lstm.hidden_size + len(_PINS),
    )


def export(net: Any, vectors: Tensor, path: Path) -> None:
    """The graph gives four rows a sentence: tags, heads, dependencies and entities, numbered on from each other."""
    net.requires_grad_(False)
    graph = Graph()
    op = graph.op
    states = embedded(graph, op("Transpose", "words", perm=[1, 0, 2]), vectors, net.spelling.weight)
    for layer, order in enumerate(([0, 2, 1, 3], [2, 0, 1, 3])):
        states = op("Reshape", op("Transpose", through_lstm(graph, states, net.lstm, layer), perm=order), [0, 0, -1])
    scores = graph.linear(states, with_room_for_pins(net.outputs.weight, 2), net.outputs.bias, -1, 1)
    tags, ents, as_child, as_head, dep_child, dep_head = op("Split", scores, net.sizes, outputs=6, axis=2)
    arcs = op("FusedMatMul", as_child, as_head, transB=1, alpha=0.5)
    arcs = op("Add", arcs, op("Slice", net.distances(MAX_WORDS), [0, 0], op("Shape", arcs, start=1)))
    heads = op("ArgMax", arcs, axis=2)
    pairs = op("Relu", op("Add", dep_child, op("GatherND", dep_head, heads, batch_dims=1)))
    deps = op("Add", op("MatMul", pairs, net.deps.weight.T), net.deps.bias)
    tags, deps, ents = (op("ArgMax", scores, axis=2) for scores in (tags, deps, ents))
    firsts = np.cumsum([0, net.sizes[0], MAX_WORDS, net.deps.out_features])
    chosen = op("Transpose", op("Add", op("Concat", tags, heads, deps, ents, axis=2), firsts), perm=[0, 2, 1])
    graph.save(path, {"words": TensorProto.INT64}, {chosen: TensorProto.INT64})
