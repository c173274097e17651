"""Slow loading, done in a thread before anyone waits for it. Each is done once in a process."""

import gc
import importlib
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from corefcore.support.errors import CorefcoreError
from corefcore.ui.runtime import services

_FOR_THE_FIRST_PAGE = ("PIL.Image", "corefcore.ui.runtime.session", "pyvis.network")


@cache
def first_document() -> None:
    """A cached parse needs no parser."""

    def load() -> None:
        launch = services.launch()
        document = services.document(launch.first_document)
        services.trace(document, services.default_settings(), launch.sieves)
        for module in _FOR_THE_FIRST_PAGE:
            importlib.import_module(module)

    _start(load)


@cache
def parser() -> None:
    """While a person is still choosing what to give it."""
    _start(lambda: services.resolver().warm_up())


def _start(load: Callable[[], None]) -> None:
    def run() -> None:
        gc.disable()  # loading makes a million objects that stay for good, and little garbage
        try:
            with suppress(CorefcoreError):  # the page that needs it shows the error
                load()
        finally:
            gc.freeze()
            gc.enable()

    threading.Thread(target=run, daemon=True).start()
