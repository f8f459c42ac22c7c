"""Starts the student from release 0.1.0's encoder, which has its shape and has already learnt plain questions."""

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper

from tools.building import finetune


def load_released(model: finetune.Transformer, path: Path) -> None:
    graph = onnx.load(path).graph
    stored = {array.name: torch.from_numpy(numpy_helper.to_array(array).copy()) for array in graph.initializer}
    products = (node.input[1] for node in graph.node if node.op_type == "MatMulInteger")
    matrices = ((stored[name] * stored[name.replace("quantized", "scale")]).T.contiguous() for name in products)
    for number, layer in enumerate(model.body.encoder.layer):
        attention = layer.attention.self
        joined = next(matrices).chunk(3), stored[f"projections.{number}.bias"].chunk(3)
        for part, weight, bias in zip((attention.query, attention.key, attention.value), *joined, strict=True):
            part.weight.data, part.bias.data = weight.clone(), bias.clone()
        for part in (layer.attention.output, layer.intermediate, layer.output):
            part.dense.weight.data = next(matrices)
    for name, parameter in model.body.named_parameters():
        parameter.data = stored.get(f"model.body.{name}", parameter.data)
    head = next(matrices)  # the labels, then the forms
    model.head.weight.data[: len(head)], model.head.bias.data[: len(head)] = head, stored["model.head.bias"]
