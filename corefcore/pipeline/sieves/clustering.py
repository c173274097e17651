"""A document's hoppers as the sieves grow them, and what keeps two of them apart."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from itertools import combinations

from corefcore.language.events import Event


class Clustering:
    """`hoppers[i]` is one list, shared by all of event i's hopper.

    `resolved` are the events that a sieve has given an antecedent, and which so take no other.
    """

    def __init__(
        self,
        events: Sequence[Event],
        hoppers: Iterable[Sequence[str]] = (),
        cannot_link: Iterable[tuple[str, str]] = (),
    ) -> None:
        index_of = {event.mention.id: event.index for event in events}
        self.hoppers: list[list[int]] = [[event.index] for event in events]
        self.resolved: set[int] = set()
        self._state: bytes | None = None
        for hopper in hoppers:
            for id_ in hopper[1:]:
                self._merge(index_of[hopper[0]], index_of[id_])
        on_span = defaultdict(list)
        for event in events:
            on_span[event.mention.span.pieces].append(event.index)
        self._twins = _both_ways(p for same in on_span.values() for p in combinations(same, 2))
        self.cannot_link = tuple(cannot_link)
        self._barred = _both_ways((index_of[a], index_of[b]) for a, b in self.cannot_link)

    @property
    def state(self) -> bytes:
        """Equal for two clusterings of one document that a sieve would treat alike."""
        if self._state is None:
            firsts = [hopper[0] for hopper in self.hoppers]
            self._state = array("L", [*firsts, *sorted(self.resolved)]).tobytes()
        return self._state

    def copy(self) -> Clustering:
        """A merge makes a new list and changes none, so the copy can share them."""
        other = copy(self)
        other.hoppers, other.resolved = list(self.hoppers), set(self.resolved)
        return other

    def link(self, antecedent: int, mention: int) -> None:
        self._merge(antecedent, mention)
        self.resolved.add(mention)
        self._state = None

    def _merge(self, first: int, second: int) -> None:
        if not self.together(first, second):
            merged = sorted(self.hoppers[first] + self.hoppers[second])
            for index in merged:
                self.hoppers[index] = merged

    def together(self, first: int, second: int) -> bool:
        return self.hoppers[first] is self.hoppers[second]

    def share_a_span(self, first: int, second: int) -> bool:
        return self._across(self._twins, first, second)

    def barred(self, first: int, second: int) -> bool:
        return self._across(self._barred, first, second)

    def _across(self, table: dict[int, list[int]], first: int, second: int) -> bool:
        if not table:
            return False
        others = (other for index in self.hoppers[second] for other in table.get(index, ()))
        return any(self.together(first, other) for other in others)


def _both_ways(pairs: Iterable[tuple[int, int]]) -> dict[int, list[int]]:
    table = defaultdict(list)
    for first, second in pairs:
        table[first].append(second)
        table[second].append(first)
    return dict(table)
