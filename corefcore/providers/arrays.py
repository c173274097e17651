"""Model files: named arrays beside a JSON header, with no pickles."""

import json
from pathlib import Path
from typing import Any

import numpy as np


def save_arrays(path: Path, header: dict[str, Any], **arrays: Any) -> None:
    encoded = np.frombuffer(json.dumps(header).encode(), dtype=np.uint8)
    np.savez_compressed(path, header=encoded, **arrays)


def load_arrays(path: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
        arrays = dict(stored)
    return json.loads(arrays.pop("header").tobytes()), arrays
