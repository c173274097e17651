"""Renaming, moving, merging and deleting documents, collections and annotators."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from corefcore.core.document import label_key
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import counted, free_name, one_line
from corefcore.workspace.across.renaming import hand_over_events
from corefcore.workspace.adjudication import Finish, left_to_settle
from corefcore.workspace.batches import Batch, Change, apply_batch
from corefcore.workspace.corrections import Corrections
from corefcore.workspace.edits import MarkDone
from corefcore.workspace.edits.base import Outcome
from corefcore.workspace.history import Status
from corefcore.workspace.samples import is_sample
from corefcore.workspace.setup import Setup
from corefcore.workspace.store import DEFAULT_ANNOTATOR, LONGEST_ANNOTATOR, Workspace


def rename_documents(workspace: Workspace, names: Mapping[str, str]) -> None:
    """All or none. Their layers and other systems' runs follow, and so does a later import."""
    names = {old: _name(new, "document") for old, new in names.items() if new != old}
    with workspace.transaction(write=True) as connection:
        keys = {old: workspace.key_of(old) for old in names}
        taken = {*workspace.document_ids()} - names.keys()
        for new in names.values():
            if new in taken or is_sample(new):
                raise CorefcoreError(
                    f"There would be two documents called “{new}”; nothing was renamed."
                )
            taken.add(new)
        workspace.rename_in_runs(names)
        query = "UPDATE documents SET id = ?, revision = revision + 1 WHERE key = ?"
        # In two steps, since one document may take the name that another gives up.
        connection.executemany(query, ((f"\n{key}", key) for key in keys.values()))
        connection.executemany(query, ((names[old], key) for old, key in keys.items()))


def move_documents(workspace: Workspace, document_ids: Iterable[str], collection: str) -> None:
    """A new collection is set up as the one that they leave, so that nothing hidden shows."""
    ids, collection = list(document_ids), _name(collection, "collection")
    with workspace.transaction(write=True) as connection:
        if collection not in workspace.collections() and not workspace.setup(collection).task:
            left = map(workspace.setup, dict.fromkeys(map(workspace.collection_of, ids)))
            if setups := [setup for setup in left if not setup.task]:
                workspace.save_setup(collection, _strictest(setups))
        query = "UPDATE documents SET collection = ? WHERE id = ?"
        connection.executemany(query, ((collection, id_) for id_ in ids))


def unsettled(workspace: Workspace, document_ids: Iterable[str], annotator: str) -> dict[str, int]:
    """The unfinished adjudications among these, with how many disagreements each has open."""
    ids = with_status(workspace, document_ids, annotator, Status.IN_PROGRESS)
    counts = ((id_, left_to_settle(workspace.history(id_, annotator).corrections)) for id_ in ids)
    return {id_: count for id_, count in counts if count}


def mark_done(
    workspace: Workspace,
    document_ids: Iterable[str],
    annotator: str,
    done: bool,
    even_unsettled: bool = False,
) -> Batch:
    """Documents that this annotator has not started have nothing to mark, and are left out.

    An open disagreement refuses the whole step, unless the person has agreed to that.
    """
    from_ = Status.IN_PROGRESS if done else Status.DONE
    ids = with_status(workspace, document_ids, annotator, from_)
    edit = Finish() if done and not even_unsettled else MarkDone(done)
    count = counted(len(ids), "document")
    line = f"Marked {count} as done" if done else f"Reopened {count}"
    return apply_batch(workspace, annotator, line, (Change(i, annotator, edit) for i in ids))


def with_status(
    workspace: Workspace, document_ids: Iterable[str], annotator: str, status: Status
) -> list[str]:
    started = workspace.progress(annotator)
    return [id_ for id_ in document_ids if id_ in started and started[id_].status == status]


def rename_collection(workspace: Workspace, old: str, new: str) -> None:
    """Onto a name in use, it merges: that one's settings stay, and its scheme gains types."""
    if (new := _name(new, "collection")) == old:
        return
    with workspace.transaction(write=True) as connection:
        setup = workspace.setup(old)
        if new in workspace.collections():
            setup = _merged(workspace.setup(new), setup)
            connection.execute(
                "UPDATE batches SET undone = 1 WHERE collection IN (?, ?)", (old, new)
            )
        else:
            _forget_collection(workspace, new)
            connection.execute("UPDATE batches SET collection = ? WHERE collection = ?", (new, old))
        move_documents(workspace, workspace.document_ids(old), new)
        connection.execute("UPDATE event_edits SET collection = ? WHERE collection = ?", (new, old))
        _forget_collection(workspace, old)
        workspace.save_setup(new, setup)


def delete_collection(workspace: Workspace, collection: str) -> None:
    with workspace.transaction(write=True):
        workspace.delete_documents(workspace.document_ids(collection))
        _forget_collection(workspace, collection)


def rename_annotator(workspace: Workspace, old: str, new: str) -> list[str]:
    """Onto a name in use, it merges. Returns the documents that both have worked on.

    Those stay under the old name, so that neither version is lost.
    """
    if (new := _name(new, "annotator")) == old:
        return []
    adjudicated = """
        SELECT DISTINCT d.id, l.annotator FROM log JOIN layers l ON l.key = log.layer
        JOIN documents d ON d.key = l.document WHERE instr(patch, '"sources":')"""
    with workspace.transaction(write=True) as connection:
        if new == DEFAULT_ANNOTATOR and _sees_what_is_hidden(workspace, old):
            raise CorefcoreError(f"Everyone starts as “{new}”, and would see what {old} hides.")
        theirs = workspace.progress(new)
        both = [id_ for id_ in workspace.progress(old) if id_ in theirs]
        staying = {*both, *hand_over_events(workspace, old, new)}
        connection.execute(  # a layer whose every step was undone must not stand in the way
            "DELETE FROM layers WHERE annotator = ? AND mentions IS NULL AND document IN"
            " (SELECT document FROM layers WHERE annotator = ? AND mentions NOT NULL)",
            (new, old),
        )
        connection.execute(  # before the layers, which tell who has begun an exercise
            "UPDATE OR IGNORE exercise_choices SET annotator = ?1 WHERE annotator = ?2"
            " AND exercise NOT IN (SELECT exercise FROM exercise_documents"
            " JOIN layers USING (document) WHERE annotator = ?1)",
            (new, old),
        )
        _rename_in_answers(workspace, old, new)
        for table in ("layers", "assignments", "batches"):
            connection.execute(
                f"UPDATE OR IGNORE {table} SET annotator = ? WHERE annotator = ?", (new, old)
            )
        connection.execute("DELETE FROM assignments WHERE annotator = ?", (old,))
        connection.execute("UPDATE exercises SET teacher = ? WHERE teacher = ?", (new, old))
        workspace.set_blind(new, workspace.is_blind(new) or workspace.is_blind(old))
        for collection in workspace.collections():
            if (setup := workspace.setup(collection)).lead == old:
                workspace.save_setup(collection, replace(setup, lead=new))
        for id_, layer in connection.execute(adjudicated).fetchall():
            if id_ not in both and workspace.history(id_, layer).started:
                workspace.apply(id_, layer, _RenameSource(old, new))
        return [id_ for id_ in workspace.document_ids() if id_ in staying]


def delete_annotator(workspace: Workspace, name: str) -> None:
    with workspace.transaction(write=True) as connection:
        for table in ("layers", "assignments", "exercise_choices", "event_edits"):
            connection.execute(f"DELETE FROM {table} WHERE annotator = ?", (name,))
        connection.execute(
            "DELETE FROM batches WHERE annotator = ? AND collection IS NULL", (name,)
        )
        workspace.set_blind(name, False)


@dataclass(frozen=True)
class _RenameSource:
    old: str
    new: str

    def apply(self, before: Corrections, text: str) -> Outcome:
        sources = tuple((self.new if name == self.old else name, a) for name, a in before.sources)
        return replace(before, sources=sources), f"{self.old} is now called {self.new}"


def _rename_in_answers(workspace: Workspace, old: str, new: str) -> None:
    """Those handed in on this server, unless `new` has begun the same exercise."""
    own = """
        SELECT exercise, student FROM exercise_answers a JOIN exercises e ON e.id = exercise
        WHERE json_extract(a.content, '$.student') = ? AND json_extract(a.content, '$.copy') = copy
        AND exercise NOT IN (
            SELECT exercise FROM exercise_documents JOIN layers USING (document)
            WHERE annotator = ?)"""
    others = "SELECT student FROM exercise_answers WHERE exercise = ? AND student != ?"
    name = new[:LONGEST_ANNOTATOR]
    with workspace.transaction(write=True) as connection:
        for row in connection.execute(own, (old, new)).fetchall():
            taken = {student for (student,) in connection.execute(others, row)}
            connection.execute(
                "UPDATE exercise_answers SET student = ?,"
                " content = json_set(content, '$.student', ?) WHERE exercise = ? AND student = ?",
                (free_name(name, taken.__contains__, " "), name, *row),
            )


def _sees_what_is_hidden(workspace: Workspace, name: str) -> bool:
    """As a collection's lead, or as the teacher of an exercise."""
    query = "SELECT 1 FROM exercises WHERE teacher = ?"
    with workspace.transaction() as connection:
        teaches = connection.execute(query, (name,)).fetchone() is not None
    setups = map(workspace.setup, workspace.collections())
    return teaches or any(setup.hides_anything and setup.lead == name for setup in setups)


def _name(typed: str, what: str) -> str:
    if not typed.strip():
        raise CorefcoreError(f"The {what} needs a name.")
    return one_line(typed)


def _strictest(setups: list[Setup]) -> Setup:
    return replace(
        max(setups, key=lambda setup: setup.hides_anything),
        suggestions=all(setup.suggestions for setup in setups),
        gold=all(setup.gold for setup in setups),
        other_layers=all(setup.other_layers for setup in setups),
    )


def _merged(kept: Setup, other: Setup) -> Setup:
    if kept.own_scheme is None or other.own_scheme is None:
        return replace(kept, own_scheme=kept.own_scheme or other.own_scheme)
    scheme = kept.own_scheme
    known = {label_key(name) for type_ in scheme.types for name in (type_.name, *type_.aliases)}
    gained = (
        replace(t, key="", aliases=())
        for t in other.own_scheme.types
        if label_key(t.name) not in known
    )
    return replace(kept, own_scheme=replace(scheme, types=(*scheme.types, *gained)))


def _forget_collection(workspace: Workspace, collection: str) -> None:
    with workspace.transaction(write=True) as connection:
        connection.execute("DELETE FROM collections WHERE name = ?", (collection,))
        connection.execute("DELETE FROM batches WHERE collection = ?", (collection,))
