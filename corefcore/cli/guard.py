"""Refuses, before any work, to replace a file that is not the command's to replace."""

import os
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from corefcore.support.errors import CorefcoreError
from corefcore.support.files import real_path

_INPUT_FLAGS = ("paths", "dev", "system", "sieves", "workspace")


class Guard:
    """Checks the files that a command is about to write. `--force` lifts every refusal."""

    def __init__(self, options: Namespace, inputs: Iterable[Path] = ()) -> None:
        self._force: bool = options.force
        self._inputs: set[tuple[int, int]] = set()
        for value in filter(None, (getattr(options, flag, None) for flag in _INPUT_FLAGS)):
            self.protect(map(Path, value if isinstance(value, list) else [value]))
        self.protect(inputs)
        if model := getattr(options, "model", None):
            self.protect(Path(model).rglob("*"))

    def protect(self, inputs: Iterable[Path]) -> None:
        self._inputs.update(_identity(path) for path in inputs if path.is_file())

    def check(self, path: Path, *, is_unrelated: bool = False) -> None:
        """A file that the user named may be replaced, unless it is an input or read-only."""
        if not path.is_file():
            if path.is_dir():
                raise CorefcoreError(f"{path}: is a folder, and a file has to go there")
            if path.exists():
                return  # a pipe or a device
        elif not self._force:
            for applies, cause in (
                (_identity(path) in self._inputs, "is also an input"),
                (not path.stat().st_mode & 0o222 or not os.access(path, os.W_OK), "is read-only"),
                (is_unrelated, "is there already, and is not as this command left it"),
            ):
                if applies:
                    raise CorefcoreError(f"{path}: {cause}; write elsewhere, or add --force")
        check_folder(real_path(path).parent)


def check_folder(folder: Path) -> None:
    """Raises unless files can be made in this folder, which need not exist yet."""
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    if not nearest.is_dir():
        raise CorefcoreError(f"{nearest}: is a file, and a folder has to go there")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise CorefcoreError(f"{nearest}: cannot be written (no permission)")


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino
