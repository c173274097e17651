"""Mentions as brackets around tokens, `(1` to `1)`, as CoNLL-2012 and CorefUD write them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from corefcore.support.errors import CorefcoreError

Detail = TypeVar("Detail")
_BRACKET = re.compile(r"(\(?)([^()|]+)(\)?)")


def brackets_in(cell: str) -> Iterator[tuple[bool, str, bool]]:
    """For each name in the cell: whether it opens, the name, and whether it closes."""
    return ((bool(found[1]), found[2], bool(found[3])) for found in _BRACKET.finditer(cell))


def is_bracketed(cell: str) -> bool:
    return not _BRACKET.sub("", cell).strip("|")


class OpenBrackets(Generic[Detail]):
    """Pairs each closing bracket with the latest opening one of its chain."""

    def __init__(self) -> None:
        self._open: dict[str, list[tuple[Detail, str]]] = defaultdict(list)

    def __contains__(self, name: str) -> bool:
        return bool(self._open.get(name))

    def open(self, name: str, detail: Detail, place: str) -> None:
        self._open[name].append((detail, place))

    def close(self, name: str, place: str) -> Detail:
        if name not in self:
            raise CorefcoreError(f"{place}: chain {name} is closed but not open")
        return self._open[name].pop()[0]

    def finish(self) -> None:
        for name, opened in self._open.items():
            if opened:
                raise CorefcoreError(f"{opened[0][1]}: chain {name} is opened but never closed")


def bracket_cells(stretches: Iterable[tuple[int, int, str, str]]) -> dict[int, list[str]]:
    """Each token's brackets, from each stretch's first and last token, opening and name."""
    opening: dict[int, list[str]] = defaultdict(list)
    closing: dict[int, list[str]] = defaultdict(list)
    for first, last, opener, name in sorted(stretches, key=lambda s: (s[0], -s[1])):
        opening[first].append(f"({opener})" if first == last else f"({opener}")
        if first != last:
            closing[last].insert(0, f"{name})")
    return {
        # CorefUD wants a one-word mention before closing brackets, unless a longer one opens.
        index: opening[index] + closing[index]
        if all(bracket.endswith(")") for bracket in opening[index])
        else closing[index] + opening[index]
        for index in {*opening, *closing}
    }
