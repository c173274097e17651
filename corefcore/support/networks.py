"""Opens an ONNX network."""

from pathlib import Path
from typing import Any

from corefcore.support.errors import CorefcoreError


def open_network(path: Path) -> Any:
    """A session that any number of threads can run at once."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # networks run beside each other, and workers beside them
    options.enable_mem_pattern = False  # it would keep a plan for every shape of input
    try:
        return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    except Exception as error:  # its exceptions have no common base
        cause = str(error).partition("\n")[0]
        raise CorefcoreError(f"{path}: cannot be loaded: {cause}") from None
