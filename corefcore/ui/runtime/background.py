"""Resolver work that must not hold up a key press, shared by all sessions."""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from corefcore.core.document import Annotation, Document
from corefcore.pipeline.sieves.config import SieveSet
from corefcore.ui.runtime import services
from corefcore.ui.runtime.caches import caches
from corefcore.workspace.live_scores import Scoreboard
from corefcore.workspace.review import Advice, advise, identities

Result = TypeVar("Result")
Job = tuple[Future[Any], Callable[[], Any]]

# Newest first. An executor's threads would hold up Ctrl+C until their queue was empty.
_jobs: queue.LifoQueue[Job] = queue.LifoQueue()
_threads_to_start = threading.Semaphore(4)  # so that one long document holds up nobody else


def advice(
    document: Document, annotation: Annotation, settings: services.Settings, sieves: SieveSet
) -> Future[Advice]:
    resolver = services.resolver(settings)
    key = (document.id, document.text, document.genre, identities(annotation), resolver, sieves)
    work = partial(caches.advice.get, key, partial(advise, document, annotation, resolver, sieves))
    return _submit(work, at_once=key in caches.advice)


def resolve_ahead(document: Document, settings: services.Settings, sieves: SieveSet) -> None:
    """So that starting on this document is instant."""
    _submit(partial(services.trace, document, settings, sieves))


def scoreboard(layer: str, collection: str, settings: services.Settings, viewer: str) -> Scoreboard:
    workspace, model = services.workspace(), services.resolver(settings).model
    setup = workspace.setup(collection)
    shown = workspace.is_blind(viewer, collection), setup.own_scheme, setup.suggests_to(viewer)
    return caches.scoreboards.get(
        (workspace, layer, collection, model, shown),
        lambda: Scoreboard(workspace, layer, model.adapt, *shown, model),
    )


def _submit(work: Callable[[], Result], at_once: bool = False) -> Future[Result]:
    future: Future[Result] = Future()
    if at_once:
        future.set_result(work())
    else:
        _jobs.put((future, work))
    if _threads_to_start.acquire(blocking=False):
        threading.Thread(target=_work, name="advice", daemon=True).start()
    return future


def _work() -> None:
    while True:
        future, work = _jobs.get()
        try:
            future.set_result(work())
        except Exception as error:  # raised again for whoever asks for the result
            future.set_exception(error)
