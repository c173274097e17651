"""Who is to do which documents."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import cycle
from typing import Any

from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import one_line
from corefcore.workspace.store import DEFAULT_ANNOTATOR, Workspace


def assignments(workspace: Workspace, collection: str | None = None) -> dict[str, list[str]]:
    """Each annotator's documents, in the collection's order."""
    query = """
        SELECT annotator, d.id FROM assignments JOIN documents d ON d.key = document
        WHERE ?1 IS NULL OR collection = ?1 ORDER BY d.key"""
    assigned = defaultdict(list)
    with workspace.transaction() as connection:
        for annotator, id_ in connection.execute(query, (collection,)):
            assigned[annotator].append(id_)
    return dict(assigned)


def people(workspace: Workspace) -> list[str]:
    """Those who have work, or are assigned some."""
    return sorted({*workspace.annotators(), *assignments(workspace)})


def show(workspace: Workspace, collection: str, annotator: str, what: str, shown: bool) -> None:
    """Set one of `Setup`'s switches. The first to hide something becomes the lead."""
    with workspace.transaction(write=True):
        now = workspace.setup(collection)
        lead = now.lead if now.hides_anything else annotator
        if not shown and lead == DEFAULT_ANNOTATOR:
            raise CorefcoreError(
                f"First give your own name, at the top right. Everyone starts as “{lead}”, "
                "and would see what you hide."
            )
        changed: dict[str, Any] = {what: shown, "lead": lead}
        workspace.save_setup(collection, replace(now, **changed))


def assign(
    workspace: Workspace, document_ids: Iterable[str], names: Sequence[str], each: int
) -> None:
    """Deal the documents out in turn, each to `each` people, in place of whoever had them."""
    names = list(dict.fromkeys(filter(None, map(one_line, names))))
    if each > len(names):
        raise CorefcoreError(f"Name at least {each} people, to give each document to {each}.")
    turn = cycle(names)
    with workspace.transaction(write=True) as connection:
        for key in map(workspace.key_of, document_ids):
            connection.execute("DELETE FROM assignments WHERE document = ?", (key,))
            rows = [(key, next(turn)) for _ in range(each)]
            connection.executemany("INSERT INTO assignments VALUES (?, ?)", rows)
