"""Progress for loops that are usually instant and sometimes long."""

import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

import streamlit as st

Item = TypeVar("Item")
_UPDATE_SECONDS = 0.3


def each_with_progress(items: Sequence[Item], activity: str) -> Iterator[Item]:
    """The items, with a bar that appears only if they take a noticeable time."""
    bar, drawn = st.empty(), time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - drawn > _UPDATE_SECONDS:
            bar.progress(done / len(items), f"{activity}… {done / len(items):.0%}")
            drawn = time.monotonic()
        yield item
    bar.empty()
