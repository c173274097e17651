"""Changing a collection's scheme. Each change is one step that can be undone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from corefcore.core.document import label_key
from corefcore.core.scheme import EventType, Scheme
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import one_line
from corefcore.workspace.batches import Batch, Change, apply_batch
from corefcore.workspace.briefs import briefs_in
from corefcore.workspace.edits import Relabel
from corefcore.workspace.edits.base import plus
from corefcore.workspace.layers import IMPORTED
from corefcore.workspace.store import Workspace


def change_scheme(
    workspace: Workspace,
    collection: str,
    annotator: str,
    scheme: Scheme,
    description: str,
    renamed: Mapping[str, str] | None = None,
) -> Batch:
    """`renamed` subtypes, and new aliases, get their new names in every annotator's layers."""
    with workspace.transaction(write=True):
        name_for = workspace.setup(collection).scheme.name_for
        aliases = {a: t.name for t in scheme.types for a in t.aliases if name_for(a) != t.name}
        renamed = {**aliases, **(renamed or {})}
        old_keys = set(map(label_key, renamed))
        changes = [
            Change(id_, layer, Relabel(renamed))
            for layer in (workspace.annotators() if renamed else ())
            for id_ in workspace.progress(layer, collection)
            if _holds(workspace, id_, layer, old_keys)
        ]
        batch = apply_batch(workspace, annotator, description, changes, scheme_of=collection)
        workspace.save_setup(collection, replace(workspace.setup(collection), own_scheme=scheme))
    return batch


def save_type(
    workspace: Workspace, collection: str, annotator: str, old_name: str | None, new: EventType
) -> Batch:
    """Add a type, or change one. A new name reaches the annotation, and the old stays an alias."""
    scheme, new = workspace.setup(collection).scheme, replace(new, name=one_line(new.name))
    old = scheme.type_named(old_name or "")
    if old is None:
        return change_scheme(
            workspace,
            collection,
            annotator,
            replace(scheme, types=(*scheme.types, new)),
            f"Added the type {new.name}",
        )
    renamed = {old.name: new.name} if old.name != new.name else {}
    new = _with_aliases(new, *renamed)
    changed = replace(scheme, types=tuple(new if type_ is old else type_ for type_ in scheme.types))
    line = f"Renamed {old.name} to {new.name}" if renamed else f"Changed the type {new.name}"
    return change_scheme(workspace, collection, annotator, changed, line, renamed)


def merge_type(
    workspace: Workspace, collection: str, annotator: str, label: str, into: str
) -> Batch:
    """`label` is a type of the scheme, or a label outside it, such as a subtype of the resolver."""
    scheme = workspace.setup(collection).scheme
    old, target = scheme.type_named(label) or EventType(label), scheme.type_named(into)
    if target is None or target is old:
        raise CorefcoreError(f"Choose another type of the scheme to merge {label} into.")
    known = set(map(label_key, target.roles))
    merged = replace(
        _with_aliases(target, old.name, *old.aliases),
        roles=plus(target.roles, (role for role in old.roles if label_key(role) not in known)),
        examples=plus(target.examples, old.examples),
    )
    types = tuple(
        merged if type_ is target else type_ for type_ in scheme.types if type_ is not old
    )
    line = f"Merged {label} into {target.name}"
    return change_scheme(
        workspace, collection, annotator, replace(scheme, types=types), line, {label: target.name}
    )


def remove_type(workspace: Workspace, collection: str, annotator: str, name: str) -> Batch:
    """Its mentions stay, and are flagged."""
    scheme = workspace.setup(collection).scheme
    types = tuple(type_ for type_ in scheme.types if type_.name != name)
    return change_scheme(
        workspace, collection, annotator, replace(scheme, types=types), f"Removed the type {name}"
    )


def stray_labels(
    workspace: Workspace, collection: str, layers: list[str]
) -> tuple[Counter[str], Counter[str]]:
    """How often these layers use what the scheme lacks: subtypes; then realis values and roles."""
    scheme = workspace.setup(collection).scheme
    used = Counter(
        (scheme.name_for(m.subtype) if layer == IMPORTED else m.subtype, m.realis, m.roles)
        for layer in layers
        for brief in briefs_in(workspace, layer, collection).values()
        for m in brief.mentions
    )
    subtypes, others = Counter[str](), Counter[str]()
    for (subtype, realis, roles), times in used.items():
        for label in set(scheme.strays(subtype, realis, roles)):
            if label == subtype:
                subtypes[label] += times
            else:
                others[f"{label} of {subtype}" if label in roles else label] += times
    return subtypes, others


def _with_aliases(type_: EventType, *labels: str) -> EventType:
    aliases = {label_key(alias): alias for alias in (*type_.aliases, *labels)}
    aliases.pop(label_key(type_.name), None)
    return replace(type_, aliases=tuple(aliases.values()))


def _holds(workspace: Workspace, document_id: str, layer: str, keys: set[str]) -> bool:
    own = workspace.history(document_id, layer).corrections
    annotations = (own.annotation, own.proposal, *(source for _, source in own.sources))
    return any(label_key(m.subtype) in keys for a in annotations if a for m in a.mentions)
