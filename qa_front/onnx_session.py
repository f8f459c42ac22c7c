"""Runs our ONNX networks on the calling thread."""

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
