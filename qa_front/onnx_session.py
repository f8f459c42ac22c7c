"""Runs our ONNX networks on the calling thread."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import onnxruntime


def open_session(path: Path) -> onnxruntime.InferenceSession:
    # With no thread pool of its own, a session uses one core, and survives a fork.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # Else it keeps buffers for each shape that it has seen, which saves us no time and takes 40 MB.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    onnxruntime.disable_telemetry_events()  # for a program that loaded onnxruntime before it imported us
    # That fused operator is several times slower on a CPU than the two that it replaces.
    return onnxruntime.InferenceSession(
        str(path), options, providers=["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
    )


def runs(lengths: Iterable[tuple[int, int]], most_tokens: int) -> Iterator[list[int]]:
    """From each row with its length, the rows to run together.

    They have one length, so nothing is padded and no text can affect another. A larger run would outgrow the
    processor's cache.
    """
    by_length = defaultdict(list)
    for row, length in lengths:
        by_length[length].append(row)
    by_length.pop(0, None)
    for length, alike in by_length.items():
        size = most_tokens // length
        yield from (alike[start : start + size] for start in range(0, len(alike), size))
