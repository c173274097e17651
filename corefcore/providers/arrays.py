"""Model files: named arrays beside a JSON header, with no pickles."""

import json
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.lib.npyio import NpzFile


def save_arrays(path: Path, header: dict[str, Any], **arrays: Any) -> None:
    encoded = np.frombuffer(json.dumps(header).encode(), dtype=np.uint8)
    np.savez_compressed(path, header=encoded, **arrays)


def read_arrays(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file, NpzFile(file, allow_pickle=False) as stored:
            return dict(stored)
    except BadZipFile as error:
        raise ValueError(f"{path.name}: {error}") from None


def load_arrays(path: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    arrays = read_arrays(path)
    return json.loads(arrays.pop("header").tobytes()), arrays
