"""How the log stores an edit: as a difference that applies forwards and backwards.

Storing differences, not commands, makes every edit undoable in the same way, and lets an old
log replay unchanged when a later version gives an edit another meaning. Records are stored by
field name, so they can gain fields that have defaults.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any, get_args, get_origin, get_type_hints

import msgspec

from corefcore.core.document import Annotation
from corefcore.workspace.corrections import Corrections
from corefcore.workspace.migrations import PATCHES

Parts = Mapping[str, tuple[Any, ...]]
Placed = list[tuple[int, Any]]
Patch = dict[str, tuple[Placed, Placed]]  # for each part: what left it, and what entered it

# Every field of these two is a part. One that is no collection is a part with one item.
_ANNOTATION = get_type_hints(Annotation)
_FACTS = {name: hint for name, hint in get_type_hints(Corrections).items() if name != "annotation"}
_HINTS = _ANNOTATION | _FACTS
_COLLECTIONS = {n: kind for n, h in _HINTS.items() if (kind := get_origin(h)) in (tuple, frozenset)}
_ITEMS = {name: get_args(h)[0] if name in _COLLECTIONS else h for name, h in _HINTS.items()}


def to_parts(corrections: Corrections) -> Parts:
    parts = {}
    for name in _HINTS:
        value = getattr(corrections if name in _FACTS else corrections.annotation, name)
        value = sorted(value) if isinstance(value, frozenset) else value
        parts[name] = tuple(value) if name in _COLLECTIONS else (value,)
    return parts


def from_parts(parts: Parts) -> Corrections:
    values = {n: _COLLECTIONS[n](p) if n in _COLLECTIONS else p[0] for n, p in parts.items()}
    return Corrections(Annotation(**{name: values.pop(name) for name in _ANNOTATION}), **values)


def difference(before: Corrections, after: Corrections) -> Patch:
    old, new = to_parts(before), to_parts(after)
    patch = {name: _changes(old[name], new[name]) for name in old if old[name] != new[name]}
    # Links that differ only in confidence are equal, and yet a re-run must record its own.
    sure = [[(link, link.confidence) for link in side["links"]] for side in (old, new)]
    if sure[0] != sure[1]:
        left, entered = _changes(*sure)
        patch["links"] = [(n, k) for n, (k, _) in left], [(n, k) for n, (k, _) in entered]
    return patch


def patched(parts: Parts, patch: Patch, backwards: bool = False) -> Parts:
    result = dict(parts)
    for name, (left, entered) in patch.items():
        if backwards:
            left, entered = entered, left
        items = list(parts[name])
        for index, item in reversed(left):
            if items.pop(index) != item:
                raise ValueError(f"the log does not fit the {name} before it")
        for index, item in entered:
            items.insert(index, item)
        result[name] = tuple(items)
    return result


def load(text: str, version: int) -> Patch:
    stored = PATCHES.upgrade(json.loads(text), version, "the log")
    return {name: msgspec.convert(sides, _sides(_ITEMS[name])) for name, sides in stored.items()}


def _sides(item: Any) -> Any:
    return tuple[list[tuple[int, item]], list[tuple[int, item]]]


def _changes(old: Sequence[Any], new: Sequence[Any]) -> tuple[Placed, Placed]:
    common = set(old) & set(new)
    if [item for item in old if item in common] != [item for item in new if item in common]:
        common = set()
    return (
        [(index, item) for index, item in enumerate(old) if item not in common],
        [(index, item) for index, item in enumerate(new) if item not in common],
    )
