"""Holds a corpus, or the files made of it, in a nameless temporary file instead of memory."""

from __future__ import annotations

import os
import pickle
import tempfile
import threading
import weakref
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import IO, Any, Generic, TypeVar

from corefcore.support.errors import CorefcoreError

Item = TypeVar("Item")
Origin = TypeVar("Origin")
_CHUNK = 2**20  # and the size up to which a spool stays in memory


class Spool:
    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(_CHUNK)  # noqa: SIM115
        self._lock = threading.Lock()
        weakref.finalize(self, _close, self._file)

    def add(self, parts: Iterable[bytes]) -> Content:
        """For one writer at a time."""
        start = self.whole().size
        for part in parts:
            with self.rewritable() as file:
                file.write(part)
        return Content(self, start, self.whole().size - start)

    @contextmanager
    def rewritable(self) -> Iterator[IO[bytes]]:
        """The file itself, at its end."""
        try:
            with self._lock:
                self._file.seek(0, os.SEEK_END)
                yield self._file
                self._file.flush()
        except OSError as error:
            raise CorefcoreError(
                f"{tempfile.gettempdir()}: cannot be written ({error.strerror or error}); "
                "TMPDIR names another folder for temporary files"
            ) from None

    def whole(self) -> Content:
        with self.rewritable() as file:
            return Content(self, 0, file.tell())

    def read(self, start: int, size: int) -> bytes:
        with self._lock:
            self._file.seek(start)
            return self._file.read(size)


def _close(file: IO[bytes]) -> None:
    with suppress(OSError):  # a full disk has been reported already
        file.close()


@dataclass(frozen=True, slots=True)
class Content:
    """Some bytes of a spool. Iterating gives them in chunks."""

    spool: Spool
    start: int
    size: int

    def __iter__(self) -> Iterator[bytes]:
        end = self.start + self.size
        return (self.spool.read(at, min(_CHUNK, end - at)) for at in range(self.start, end, _CHUNK))

    def __bytes__(self) -> bytes:
        return self.spool.read(self.start, self.size)


class SpooledList(Sequence[Item]):
    """Takes 16 bytes of memory for an item, and gives a copy of it each time."""

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self._spool, self._places = Spool(), array("q")
        for item in items:
            self.append(item)

    def __len__(self) -> int:
        return len(self._places) // 2

    def __getitem__(self, index: Any) -> Any:
        return pickle.loads(self._spool.read(self._places[2 * index], self._places[2 * index + 1]))

    def __setitem__(self, index: int, item: Item) -> None:
        self._places[2 * index], self._places[2 * index + 1] = self._stored(item)

    def append(self, item: Item) -> None:
        self._places.extend(self._stored(item))

    def _stored(self, item: Item) -> tuple[int, int]:
        content = self._spool.add([pickle.dumps(item)])
        return content.start, content.size


class Mapped(Sequence[Item], Generic[Item, Origin]):
    """Like `map`, but a sequence: it can be gone through again, and keeps nothing."""

    def __init__(self, make: Callable[[Origin], Item], origins: Sequence[Origin]) -> None:
        self._make, self._origins = make, origins

    def __len__(self) -> int:
        return len(self._origins)

    def __getitem__(self, index: Any) -> Any:
        return self._make(self._origins[index])

    def __iter__(self) -> Iterator[Item]:
        return map(self._make, self._origins)
