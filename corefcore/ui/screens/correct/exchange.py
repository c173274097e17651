"""A request from the editor, and its answer."""

from __future__ import annotations

from msgspec import Struct

from corefcore.support.errors import CorefcoreError
from corefcore.ui.runtime import services
from corefcore.ui.runtime.caches import caches
from corefcore.ui.screens.correct import requests
from corefcore.ui.screens.correct.desk import Desk, neighbour
from corefcore.ui.screens.correct.view import editor_view
from corefcore.views.correct.payloads import Answer, Problem, Reply
from corefcore.workspace.corrections import Corrections
from corefcore.workspace.documents import MissingDocument
from corefcore.workspace.edits import Edit, Refusal
from corefcore.workspace.edits.base import Needless
from corefcore.workspace.fixes import Fix
from corefcore.workspace.history import History
from corefcore.workspace.log import StaleEdit
from corefcore.workspace.samples import store_sample


class Envelope(Struct):
    """`seen` is the revision on the screen, and `have` the version of each part that it holds.

    `remedies` are the person's answers to the refusals that this request has met.
    """

    id: str
    tab: str
    document: str
    annotator: str
    layer: str
    request: requests.Request
    seen: int = 0
    have: dict[str, str] = {}
    settings: dict[str, str] = {}
    settle: tuple[str, ...] = ()
    fix: str = ""
    remedies: tuple[int, ...] = ()


def answer(envelope: Envelope) -> Answer:
    """A request may arrive twice, as after a lost connection; it is applied once."""
    request, document_id, reply = envelope.request, envelope.document, Reply()
    try:
        if isinstance(request, requests.Turn):
            document_id = neighbour(document_id, envelope.layer, request.step) or document_id
        names = document_id, envelope.annotator, envelope.layer
        desk: Desk = caches.desks.get((envelope.tab, *names), lambda: Desk(*names))
        with desk.lock:
            desk.follow(envelope.settings, envelope.settle)
            if isinstance(request, requests.Turn | requests.Open):
                desk.resolve_ahead()
            elif isinstance(request, requests.OlderHistory):
                desk.history_length *= 10
            elif not isinstance(request, requests.Sync):
                reply = _reply(desk, envelope, request)
            fix = Fix.from_query(envelope.fix) if document_id == envelope.document else None
            idle = isinstance(request, requests.Sync)
            return Answer(reply, editor_view(desk, envelope.have, idle, fix))
    except MissingDocument:
        message = f"“{envelope.document}” was deleted or renamed, so it cannot be edited here."
        return Answer(Reply(message, Problem.FAILED), None)
    except CorefcoreError as error:
        saved = bool(reply.message) and not reply.problem
        message = f"Your edit was saved, but cannot be shown yet: {error}" if saved else str(error)
        return Answer(Reply(message, Problem.FAILED), None)


def _reply(desk: Desk, envelope: Envelope, request: requests.Change | requests.Travel) -> Reply:
    try:
        return _change(desk, envelope, request)
    except Needless as needless:
        return Reply(str(needless))
    except Refusal as refusal:
        return Reply(str(refusal), Problem.REFUSED, [remedy.label for remedy in refusal.remedies])
    except StaleEdit:
        if desk.history().revision < envelope.seen:
            return Reply(f"The layer “{desk.layer}” was renamed or deleted.", Problem.REFUSED)
        return Reply(
            "This document was edited elsewhere, and now shows the latest version.", Problem.STALE
        )
    except CorefcoreError as error:
        return Reply(str(error), Problem.FAILED)


def _change(desk: Desk, envelope: Envelope, request: requests.Change | requests.Travel) -> Reply:
    workspace, before = services.workspace(), desk.history()
    for revision, entry in enumerate(before.entries, 1):
        if entry.request == envelope.id:
            states = dict(before.replay({revision - 1, revision}))
            return _done(entry.summary, states.get(revision - 1, Corrections()), states[revision])
    if envelope.seen != before.revision:
        raise StaleEdit
    layer, guard = (desk.document_id, desk.layer), (envelope.seen, envelope.id)
    if isinstance(request, requests.Travel):
        after, nothing = (
            workspace.step(*layer, request.action, *guard),
            f"Nothing to {request.action}.",
        )
    else:
        edit = _remedied(desk, before, request, envelope.remedies)
        store_sample(workspace, desk.document_id)
        after, nothing = workspace.apply(*layer, edit, *guard), "That changes nothing."
    if after.revision == before.revision:
        return Reply(nothing)
    return _done(after.entries[-1].summary, before.corrections, after.corrections)


def _remedied(
    desk: Desk, history: History, request: requests.Change, choices: tuple[int, ...]
) -> Edit:
    edit = request.edit(desk, history)
    for choice in choices:
        try:
            edit.apply(history.corrections, desk.document.text)
        except Refusal as refusal:
            if choice not in range(len(refusal.remedies)):
                raise
            edit = refusal.remedies[choice].edit
    return edit


def _done(message: str, before: Corrections, after: Corrections) -> Reply:
    old, new = before.annotation, after.annotation
    added = [id_ for id_ in new.by_id if id_ not in old.by_id]
    return Reply(message, added=added if len(added) == 1 else [])
