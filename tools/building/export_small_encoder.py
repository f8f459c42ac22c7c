"""Saves the small encoder as int8 ONNX. It needs no ReLU: quantising to a range that starts at zero does as much."""

import random

import numpy as np
import torch
from onnx import TensorProto

from qa_front.classification.encoder import SMALL
from tools import corpus
from tools.building.export_encoder import RangedGraph, input_ranges
from tools.building.lessons import pieces_of
from tools.building.onnx_graph import grid, quantised
from tools.building.small_encoder import HEAD_WIDTH, HEADS, WEIGHTS, WIDTH, Body, Layer, Table, by_mark

_SAMPLES = 500  # typical texts, which fix the scales
_LARGEST_VALUE = 4.5  # in a piece's vector, which is normalised; few are cut off


def normalised(graph: RangedGraph, states: str) -> str:
    return graph.op("LayerNormalization", states, torch.ones(WIDTH))


def embedded(graph: RangedGraph, vectors: torch.Tensor, positions: torch.Tensor) -> str:
    op, step = graph.op, np.float32(_LARGEST_VALUE / 127)
    table = (vectors / step).round().clamp(-127, 127).to(torch.int8)
    used = op("Slice", positions, [0], op("Shape", "pieces", start=1, end=2))
    return op("Add", op("DequantizeLinear", op("Gather", table, "pieces"), step), used)


def through_layer(graph: RangedGraph, states: str, layer: Layer) -> str:
    op = graph.op
    queries, keys, values = op(
        "Split", graph.through(normalised(graph, states), layer.read), layer.sizes, outputs=3, axis=2
    )
    scores = op("FusedMatMul", op("Reshape", queries, [0, -1, HEAD_WIDTH]), keys, transB=1, alpha=HEAD_WIDTH**-0.5)
    attended = op("Reshape", op("MatMul", op("Softmax", scores), values), [0, -1, HEADS * HEAD_WIDTH])
    states = op("Add", states, graph.through(attended, layer.merge))
    weights, scales = quantised(layer.widen.weight)
    inputs = graph.bytes_of(normalised(graph, states), *graph.ranges[layer.widen])
    step, zero = grid(*graph.ranges[layer.narrow])
    neurons = op("QLinearMatMul", *inputs, weights.T, scales, np.zeros(len(scales), np.int8), step, zero)
    return op("Add", states, graph.product((neurons, step, zero), layer.narrow.weight, layer.narrow.bias))


@torch.no_grad()
def main() -> None:
    table, body = Table().requires_grad_(False), Body().requires_grad_(False)
    for part, weights in zip((table, body), torch.load(WEIGHTS), strict=True):
        part.load_state_dict(weights)
    vectors = table(torch.arange(len(table.own)))
    samples = pieces_of(random.Random(corpus.SEED).sample(corpus.split().training, _SAMPLES))
    graph = RangedGraph(input_ranges(lambda pieces: body(vectors[pieces]), samples))
    states = embedded(graph, vectors, body.positions)
    for layer in body.layers:
        states = through_layer(graph, states, layer)
    hidden = graph.through(graph.op("ReduceMean", normalised(graph, states), axes=[1], keepdims=0), body.hidden)
    columns = by_mark(torch.arange(body.exit.out_features)[None])[0]
    logits = graph.op("Gather", graph.through(hidden, body.exit), columns, axis=1)
    graph.save(SMALL.path, {"pieces": TensorProto.INT64}, {logits: TensorProto.FLOAT})


if __name__ == "__main__":
    main()
