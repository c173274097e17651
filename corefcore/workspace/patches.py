"""How the log stores an edit: as a difference that applies forwards and backwards.

Storing differences, not commands, makes every edit undoable in the same way, and lets an old
log replay unchanged when a later version gives an edit another meaning.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any

from corefcore.core.document import Annotation, Argument, Entity, Link, Mention, Span
from corefcore.formats.native import annotation_from_dict, annotation_to_dict
from corefcore.workspace.corrections import Conflict, Corrections

Parts = Mapping[str, tuple[Any, ...]]
Placed = list[tuple[int, Any]]
Patch = dict[str, tuple[Placed, Placed]]  # for each part: what left it, and what entered it

_ANNOTATION_LISTS = ("mentions", "hoppers", "links", "entities", "hopper_names")
_SINGLE = ("origin", "proposal", "done")
_LISTS = tuple(f.name for f in fields(Corrections) if f.name not in (*_SINGLE, "annotation"))


def to_parts(corrections: Corrections) -> Parts:
    annotation = corrections.annotation
    return {
        **{name: getattr(annotation, name) for name in _ANNOTATION_LISTS},
        "layers": tuple(sorted(annotation.layers)),
        "coverage": (annotation.coverage,),
        **{name: (getattr(corrections, name),) for name in _SINGLE},
        **{name: getattr(corrections, name) for name in _LISTS},
    }


def from_parts(parts: Parts) -> Corrections:
    annotation = Annotation(
        layers=frozenset(parts["layers"]),
        coverage=parts["coverage"][0],
        **{name: parts[name] for name in _ANNOTATION_LISTS},
    )
    values: dict[str, Any] = {name: parts[name][0] for name in _SINGLE}
    values |= {name: parts[name] for name in _LISTS}
    return Corrections(annotation, **values)


def difference(before: Corrections, after: Corrections) -> Patch:
    old, new = to_parts(before), to_parts(after)
    return {name: _changes(old[name], new[name]) for name in old if old[name] != new[name]}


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


def dump(patch: Patch) -> str:
    return json.dumps(patch, default=_encode, separators=(",", ":"))


def load(text: str) -> Patch:
    patch: Patch = {}
    for name, (left, entered) in json.loads(text).items():
        decode = _DECODERS.get(name, _frozen)
        patch[name] = [(i, decode(x)) for i, x in left], [(i, decode(x)) for i, x in entered]
    return patch


def _changes(old: tuple[Any, ...], new: tuple[Any, ...]) -> tuple[Placed, Placed]:
    common = set(old) & set(new)
    if [item for item in old if item in common] != [item for item in new if item in common]:
        common = set()
    return (
        [(index, item) for index, item in enumerate(old) if item not in common],
        [(index, item) for index, item in enumerate(new) if item not in common],
    )


def _encode(value: Any) -> Any:
    if isinstance(value, Annotation):
        return annotation_to_dict(value)
    if isinstance(value, Span):
        return value.pieces
    return [getattr(value, field.name) for field in fields(value)]


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _mention(row: list[Any]) -> Mention:
    id_, span, text, subtype, realis, arguments, note = row
    arguments = tuple(Argument(role, Span(_frozen(at)), *rest) for role, at, *rest in arguments)
    return Mention(id_, Span(_frozen(span)), text, subtype, realis, arguments, note)


_DECODERS: Mapping[str, Callable[[Any], Any]] = {
    "mentions": _mention,
    "entities": lambda row: Entity(Span(_frozen(row[0])), *row[1:]),
    "proposal": lambda table: None if table is None else annotation_from_dict(table),
    "sources": lambda row: (row[0], annotation_from_dict(row[1])),
    "removed": lambda row: (Span(_frozen(row[0])), row[1]),
    "conflicts": lambda row: Conflict(*_frozen(row)),
    **dict.fromkeys(("links", "required_links", "forbidden_links"), lambda row: Link(*row)),
}
