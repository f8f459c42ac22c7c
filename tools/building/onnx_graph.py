"""Writes int8 ONNX graphs node by node.

onnxruntime's own quantiser either scales by the whole batch, which lets one text affect another, or leaves the
products unfused, which is slower.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor

_OF_ONNXRUNTIME = ("DynamicQuantizeLSTM", "FusedMatMul", "Gelu", "MatMulIntegerToFloat")
_LARGEST_WEIGHT = 63  # seven bits cannot overflow on processors without VNNI, so every machine gets the same answers

Bytes = tuple[str, np.float32, np.uint8]  # quantised values, and their grid


def quantised(weights: Tensor, largest: int = _LARGEST_WEIGHT) -> tuple[Tensor, Tensor]:
    """Whole numbers, and the scale of each row."""
    scales = weights.abs().amax(-1).clamp(min=1e-9) / largest
    return (weights / scales[..., None]).round().to(torch.int8), scales


def grid(low: float, high: float) -> tuple[np.float32, np.uint8]:
    """The step between the bytes that cover a range, and the byte that stands for zero."""
    step = np.float32((high - low) / 255)
    return step, np.uint8(round(-low / step))


class Graph:
    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def op(self, kind: str, *inputs: Any, outputs: int = 1, **attributes: Any) -> Any:
        """An input is the name of an earlier output, or else a constant."""
        names = [f"{kind}{len(self._nodes)}_{number}" for number in range(outputs)]
        given = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        domain = "com.microsoft" if kind in _OF_ONNXRUNTIME else ""
        self._nodes.append(helper.make_node(kind, given, names, domain=domain, **attributes))
        return names[0] if outputs == 1 else names

    def linear(self, values: str, weights: Tensor, bias: Tensor, low: float, high: float) -> str:
        """The values are cut off at `low` and `high`."""
        return self.product(self.bytes_of(values, low, high), weights, bias)

    def bytes_of(self, values: str, low: float, high: float) -> Bytes:
        return self.op("QuantizeLinear", values, *grid(low, high)), *grid(low, high)

    def product(self, inputs: Bytes, weights: Tensor, bias: Tensor) -> str:
        (values, step, zero), (whole, scales) = inputs, quantised(weights)
        return self.op("MatMulIntegerToFloat", values, whole.T, step, scales, zero, "", bias)

    def save(self, path: Path, inputs: Mapping[str, int], outputs: Mapping[str, int]) -> None:
        """Each name comes with its ONNX type."""
        ends = ([helper.make_tensor_value_info(*end, None) for end in side.items()] for side in (inputs, outputs))
        versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        graph = helper.make_graph(self._nodes, path.stem, *ends, self._constants)
        onnx.save(helper.make_model(graph, opset_imports=versions, ir_version=8), path)

    def _constant(self, value: Any) -> str:
        self._constants.append(numpy_helper.from_array(np.asarray(value), f"constant{len(self._constants)}"))
        return self._constants[-1].name
