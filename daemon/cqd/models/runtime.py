"""Opens models on ONNX Runtime, as both the voice and Whisper do."""

import os
from pathlib import Path
from typing import Any

from cqd.cores import worker_threads


def runtime_faults() -> tuple[type[Exception], ...]:
    """What ONNX Runtime raises. Its own errors have no common base."""
    native = vars(_runtime().capi.onnxruntime_pybind11_state).values()
    return (
        RuntimeError,
        *(each for each in native if isinstance(each, type) and issubclass(each, Exception)),
    )


def open_session(model: bytes, weights: Path) -> Any:
    """`weights` is the folder of the files that the model refers to. Raises `runtime_faults`."""
    runtime = _runtime()
    options = runtime.SessionOptions()
    options.log_severity_level = 4  # Its faults arrive as exceptions too.
    options.intra_op_num_threads = worker_threads()
    # No thread spins while it waits for work.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # A pattern would be kept for every length of input, and an arena holds its peak for good.
    options.enable_mem_pattern = options.enable_cpu_mem_arena = False
    options.add_session_config_entry("session.model_external_initializers_file_folder_path", str(weights))
    return runtime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _runtime() -> Any:
    # It has telemetry built in, and cqd is offline. This must precede the import.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    return onnxruntime
