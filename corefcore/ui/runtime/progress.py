"""Progress bars. Each is gone when its work is done."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import streamlit as st

from corefcore.support.progress import Progress
from corefcore.ui.runtime.messages import plain

Item = TypeVar("Item")
PATIENCE_SECONDS = 0.6
_UPDATE_SECONDS = 0.2


@contextmanager
def progress_bar(message: str) -> Iterator[Progress]:
    """For work that is known to be slow."""
    with progress_if_slow(patience=0) as report:
        report(0, message)
        yield report


@contextmanager
def progress_if_slow(patience: float = PATIENCE_SECONDS) -> Iterator[Progress]:
    """For work that is mostly cached or quick, where a bar would only make the page jump."""
    bar, due = st.empty(), time.monotonic() + patience

    def report(fraction: float, message: str) -> None:
        nonlocal due
        if time.monotonic() >= due:
            bar.progress(min(max(fraction, 0.0), 1.0), plain(message))
            due = time.monotonic() + min(patience, _UPDATE_SECONDS)

    try:
        yield report
    finally:
        bar.empty()


def each_with_progress(items: Sequence[Item], activity: str) -> Iterator[Item]:
    with progress_if_slow() as report:
        for done, item in enumerate(items):
            report(done / len(items), f"{activity}… {done / len(items):.0%}")
            yield item
