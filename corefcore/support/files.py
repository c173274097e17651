"""Puts files on disk whole or not at all, under names that cannot leave their folder."""

import os
import re
import shutil
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

from corefcore.support.errors import CorefcoreError

_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_LONGEST_NAME = 200  # bytes, leaving room for a number and an extension


def composed(name: str) -> str:
    """With each accent in its letter, as people type it; macOS keeps them apart in file names."""
    return normalize("NFC", name)


def safe_file_name(id_: str) -> str:
    """A name without folders that every operating system accepts, and none hides."""
    name = re.sub(r"[^\w.,+=@()' -]", "_", composed(id_))
    name = name.encode("utf-8")[:_LONGEST_NAME].decode("utf-8", "ignore").strip(". ")
    return f"_{name}" if not name or _RESERVED_ON_WINDOWS.match(name) else name


class Numbering:
    """Gives `name`, `name-2`, `name-3` and so on, and never tries a number twice."""

    def __init__(self, is_taken: Callable[[str], object]) -> None:
        self._is_taken = is_taken
        self._reached: dict[str, int] = {}

    def free(self, wanted: str) -> str:
        name, number = wanted, self._reached.get(wanted.casefold(), 1)
        while self._is_taken(name):
            number += 1
            name = f"{wanted}-{number}"
        self._reached[wanted.casefold()] = number
        return name


def distinct_file_names(ids: Iterable[str]) -> list[str]:
    """A safe name for each id, distinct even where the file system ignores letter case."""
    names: dict[str, str] = {}
    numbering = Numbering(lambda new: new.casefold() in names)
    for id_ in ids:
        name = numbering.free(safe_file_name(id_))
        names[name.casefold()] = name
    return list(names.values())


def real_path(path: Path) -> Path:
    """`Path.resolve`, with a message for links that lead in a circle."""
    try:
        return path.resolve()
    except RuntimeError:
        raise CorefcoreError(f"{path}: its symbolic links lead in a circle") from None


def write_atomically(path: Path, data: bytes) -> None:
    write_all({path: data})


def write_all(files: Mapping[Path, bytes | Iterable[bytes]]) -> None:
    """Writes every file beside its target first, so that a full disk changes none of them."""
    staged: dict[Path, Path] = {}
    folders: set[Path] = set()
    path = Path()
    try:
        for path, data in files.items():
            parts = [data] if isinstance(data, bytes) else data
            if path.is_dir():
                raise CorefcoreError(f"{path}: is a folder, and a file has to go there")
            if path.exists() and not path.is_file():
                with path.open("wb") as file:  # a pipe or a device, which must not be replaced
                    file.writelines(parts)
                continue
            target = real_path(path)
            if target.parent not in folders:
                folders.add(target.parent)
                target.parent.mkdir(parents=True, exist_ok=True)
                _sweep(target.parent)
            staged[target] = target.with_name(f".corefcore-{os.getpid()}-{os.urandom(8).hex()}.tmp")
            with staged[target].open("xb") as file:
                file.writelines(parts)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, staged[target])
        for path, temporary in staged.items():
            temporary.replace(path)
    except OSError as error:
        raise CorefcoreError(f"{path}: cannot be written ({error.strerror or error})") from None
    finally:
        for temporary in staged.values():
            with suppress(OSError):
                temporary.unlink(missing_ok=True)


def _sweep(folder: Path) -> None:
    """Removes what a killed process had staged here."""
    if os.name != "posix":  # elsewhere, asking after a process ends it
        return
    for leftover in folder.glob(".corefcore-*-*.tmp"):
        with suppress(OSError, ValueError, OverflowError):
            try:
                os.kill(int(leftover.name.split("-")[1]), 0)
            except ProcessLookupError:
                leftover.unlink()
