"""An annotator's cross-document events go with their layers when they are renamed or merged."""

from __future__ import annotations

from corefcore.workspace.across.log import Change, EventLog, Pin, State, placement
from corefcore.workspace.log import LayerStore

_PINS = """
    SELECT d.id, p.pins FROM event_pins p JOIN documents d ON d.key = p.document
    JOIN event_edits e ON e.key = p.edit WHERE """


def hand_over_events(workspace: LayerStore, old: str, new: str) -> set[str]:
    """Before the layers move. Returns the documents where both have work, and `old`'s stays."""
    with workspace.transaction(write=True) as connection:

        def pinned(name: str) -> set[str]:
            query = _PINS + "annotator = ? AND state = ?"
            return {id_ for id_, _ in connection.execute(query, (name, State.MADE))}

        begun, theirs = workspace.progress(old), workspace.progress(new)
        taken = (begun.keys() & theirs.keys()) | (pinned(new) - begun.keys())
        staying = pinned(old) & taken
        if not staying and not pinned(new):  # the whole log can go, with its undo and redo
            connection.execute(
                "UPDATE event_edits SET annotator = ?1 WHERE annotator = ?2 AND collection NOT IN"
                " (SELECT collection FROM event_edits WHERE annotator = ?1)",
                (new, old),
            )
        _copy_edits(workspace, old, new, staying)
        connection.executemany(
            "DELETE FROM event_pins WHERE document = ?"
            " AND edit IN (SELECT key FROM event_edits WHERE annotator = ?)",
            [(workspace.key_of(id_), old) for id_ in pinned(old) - staying],
        )
        if not staying:
            connection.execute("DELETE FROM event_edits WHERE annotator = ?", (old,))
    return staying


def _copy_edits(workspace: LayerStore, old: str, new: str, staying: set[str]) -> None:
    """To the end of `new`'s logs. An event that both have named keeps `new`'s name for it."""
    query = """
        SELECT key, collection, description, names, is_run FROM event_edits
        WHERE annotator = ? AND state = ? ORDER BY key"""
    named, place = placement(workspace, new, {}).names, f"{old}'s events"
    with workspace.transaction(write=True) as connection:
        edits = connection.execute(query, (old, State.MADE)).fetchall()
        for key, collection, description, stored, is_run in edits:
            rows = connection.execute(_PINS + "edit = ?", (key,)).fetchall()
            pins = {i: workspace.decode(p, list[Pin], place) for i, p in rows if i not in staying}
            given = workspace.decode(stored, dict[str, str], place)
            names = {event: name for event, name in given.items() if event not in named}
            if pins or names:
                change = Change(description, pins, names, bool(is_run))
                EventLog(workspace, collection, new).apply(change)
