"""Results kept in memory, which many threads can share."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from cachetools import LRUCache, cached

Value = TypeVar("Value")


class Memo(Generic[Value]):
    """Keeps the values used most recently, and no failure. `capacity` is in units of `size_of`."""

    def __init__(self, capacity: int, size_of: Callable[[Value], int] | None = None) -> None:
        self._kept: LRUCache[Hashable, Value] = LRUCache(capacity, size_of)
        self._turn = threading.Condition()
        keep = cached(self._kept, key=lambda key, _: key, condition=self._turn)
        self._get = keep(lambda _, compute: compute())

    def __contains__(self, key: Hashable) -> bool:
        return key in self._kept

    def get(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """Threads that want one key wait for one computation."""
        value: Value = self._get(key, compute)
        return value

    def discard(self, key: Hashable) -> None:
        with self._turn:
            self._kept.pop(key, None)

    def clear(self) -> None:
        with self._turn:
            self._kept.clear()
