"""Resolver work that must not hold up a key press, shared by all sessions."""

from __future__ import annotations

import queue
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from functools import cache
from typing import Any, TypeVar

from corefcore.core.document import Annotation, Document
from corefcore.pipeline.sieves.config import SieveSet
from corefcore.support.memo import Memo
from corefcore.ui import services
from corefcore.workspace.live_scores import Scoreboard
from corefcore.workspace.review import Advice, advise, identities

Result = TypeVar("Result")
Job = tuple[Future[Any], Callable[[], Any]]

_futures: Memo[Future[Any]] = Memo(200)
_scoreboards: Memo[Scoreboard] = Memo(100)


def advice(
    document: Document, annotation: Annotation, settings: services.Settings, sieves: SieveSet
) -> Future[Advice]:
    resolver = services.resolver(settings)
    key = (document.id, document.text, document.genre, identities(annotation), resolver, sieves)
    return _submit(key, lambda: advise(document, annotation, resolver, sieves))


def resolve_ahead(document: Document, settings: services.Settings, sieves: SieveSet) -> None:
    """So that starting on this document is instant."""
    _submit((document, settings, sieves), lambda: bool(services.trace(document, settings, sieves)))


def scoreboard(annotator: str, settings: services.Settings) -> Scoreboard:
    workspace, model = services.workspace(), services.resolver(settings).model
    blind = workspace.is_blind(annotator)
    return _scoreboards.get(
        (workspace, annotator, model, blind),
        lambda: Scoreboard(workspace, annotator, model.adapt, blind),
    )


def _submit(key: Hashable, work: Callable[[], Result]) -> Future[Result]:
    def enqueue() -> Future[Result]:
        future: Future[Result] = Future()
        _jobs().put((future, work))
        return future

    return _futures.get(key, enqueue)


@cache
def _jobs() -> queue.LifoQueue[Job]:
    """Newest first. An executor's threads would hold up Ctrl+C until their queue was empty."""
    jobs: queue.LifoQueue[Job] = queue.LifoQueue()
    threading.Thread(target=_work, args=(jobs,), name="advice", daemon=True).start()
    return jobs


def _work(jobs: queue.LifoQueue[Job]) -> None:
    while True:
        future, work = jobs.get()
        try:
            future.set_result(work())
        except Exception as error:  # raised again for whoever asks for the result
            future.set_exception(error)
