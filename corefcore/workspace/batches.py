"""Edits to many layers that are made, and undone, as one step. A kill leaves all or none."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace

from corefcore.core.document import Annotation, Mention
from corefcore.core.partition import Partition
from corefcore.core.scheme import Scheme
from corefcore.support.errors import CorefcoreError
from corefcore.workspace.corrections import Corrections, mention_key
from corefcore.workspace.documents import encode
from corefcore.workspace.edits import Edit
from corefcore.workspace.edits.base import Outcome, plus
from corefcore.workspace.edits.links import without_cycles
from corefcore.workspace.history import Action
from corefcore.workspace.store import Workspace


@dataclass(frozen=True)
class Change:
    """`seen` is the revision that it was previewed on."""

    document_id: str
    layer: str
    edit: Edit
    seen: int | None = None


@dataclass(frozen=True)
class Batch:
    key: int
    description: str


def apply_batch(
    workspace: Workspace,
    annotator: str,
    description: str,
    changes: Iterable[Change],
    scheme_of: str | None = None,
) -> Batch:
    """`scheme_of` names a collection whose scheme is about to change, as part of this step."""
    with workspace.transaction(write=True) as connection:
        row = (annotator, description, scheme_of, encode(workspace.setup(scheme_of).own_scheme))
        key = connection.execute("INSERT INTO batches VALUES (NULL, ?, ?, ?, ?, 0)", row).lastrowid
        for change in changes:
            workspace.apply(change.document_id, change.layer, change.edit, change.seen, batch=key)
    return Batch(key or 0, description)


def last_batch(
    workspace: Workspace, annotator: str = "", scheme_of: str | None = None
) -> Batch | None:
    """The next to undo: of a collection's scheme, whoever made it, or else of this annotator."""
    query = """
        SELECT key, description FROM batches
        WHERE NOT undone AND collection IS ?2 AND (?2 NOT NULL OR annotator = ?1)
        ORDER BY key DESC"""
    with workspace.transaction() as connection:
        row = connection.execute(query, (annotator, scheme_of)).fetchone()
    return Batch(*row) if row else None


def undo_batch(workspace: Workspace, batch: Batch) -> None:
    """Whatever was edited since stays. Undoing it a second time does nothing."""
    entries = """
        SELECT d.id, l.annotator, log.revision FROM log
        JOIN layers l ON l.key = log.layer JOIN documents d ON d.key = l.document WHERE batch = ?"""
    with workspace.transaction(write=True) as connection:
        query = "SELECT collection, earlier_scheme FROM batches WHERE key = ? AND NOT undone"
        if (row := connection.execute(query, (batch.key,)).fetchone()) is None:
            return
        if (collection := row[0]) is not None:
            if last_batch(workspace, scheme_of=collection) != batch:
                raise CorefcoreError("The scheme has changed again since; undo that first.")
            scheme = None if row[1] == "null" else workspace.decode(row[1], Scheme, "a scheme")
            workspace.save_setup(
                collection, replace(workspace.setup(collection), own_scheme=scheme)
            )
        for id_, layer, revision in connection.execute(entries, (batch.key,)).fetchall():
            history = workspace.history(id_, layer)
            standing = [entry.batch == batch.key for entry in history.undoable]
            if standing[-1:] == [True]:
                workspace.step(id_, layer, Action.UNDO)
            elif any(standing):
                states = dict(history.replay({revision - 1, revision}))
                before = states.get(revision - 1, Corrections())
                workspace.apply(id_, layer, _Revert(before, states[revision], batch.description))
        connection.execute("UPDATE batches SET undone = 1 WHERE key = ?", (batch.key,))


@dataclass(frozen=True)
class _Revert:
    """Take back the step from `old` to `new`, wherever nothing has been changed since."""

    old: Corrections
    new: Corrections
    description: str

    def apply(self, before: Corrections, text: str) -> Outcome:
        old, new, now = self.old.annotation, self.new.annotation, before.annotation
        if self.old.origin is None:  # the step began this layer, and later work rests on that
            old = self.new.annotation.keeping(new.by_id.keys() - set(self.new.pinned))
        now = now.keeping(i for i in now.by_id if i in old.by_id or i not in new.by_id)
        mentions = [
            _reverted(m, old.by_id[m.id], new.by_id[m.id])
            if m.id in old.by_id and m.id in new.by_id
            else m
            for m in now.mentions
        ]
        taken = {*map(mention_key, mentions), *now.by_id, *new.by_id}
        deleted = [m for m in old.mentions if taken.isdisjoint((m.id, mention_key(m)))]
        after = replace(
            before,
            removed=tuple(
                k for k in before.removed if k in self.old.removed or k not in self.new.removed
            ),
            done=self.old.done if before.done == self.new.done else before.done,
            sources=self.old.sources if before.sources == self.new.sources else before.sources,
            proposal=(self.old.proposal if before.proposal == self.new.proposal else None)
            or before.proposal,
        )
        restored = _restored(replace(now, mentions=(*mentions, *deleted)), old, new)
        return after.with_annotation(restored), f"Took back: {self.description}"


def _reverted(now: Mention, old: Mention, new: Mention) -> Mention:
    untouched = (f.name for f in fields(now) if getattr(now, f.name) == getattr(new, f.name))
    return replace(now, **{name: getattr(old, name) for name in untouched})


def _restored(now: Annotation, old: Annotation, new: Annotation) -> Annotation:
    """Mentions that the step deleted or split off rejoin their hoppers, with links and names."""
    hoppers, gone = Partition(now.hoppers), set[str]()
    for hopper in old.hoppers:
        # One mention for each part that the step made of it; parts that split later stay apart.
        parts = {new.hopper_of.get(id_, id_): id_ for id_ in reversed(hopper) if id_ in now.by_id}
        hoppers.join(*parts.values())
        if not any(id_ in new.by_id for id_ in hopper):
            gone.update(id_ for id_ in hopper if id_ in now.by_id)
    ends = ((link, {link.parent, link.child}) for link in old.links)
    links = (link for link, ids in ends if ids & gone and ids <= now.by_id.keys())
    names = plus(now.hopper_names, (entry for entry in old.hopper_names if entry[0] in gone))
    whole = replace(
        now, hoppers=tuple(hoppers.groups()), links=(*now.links, *links), hopper_names=names
    )
    return without_cycles(whole, now.links)[0]
