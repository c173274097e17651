"""Small things that every screen draws."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import streamlit as st

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit makes links, emoji, icons and arrows from text even when it is backslash-escaped.
_STILL_SPECIAL = re.compile(
    r"(?<=:)(?=[\w/+-]+:|//)|(?<=www)(?=\.)|(?<=@)|(?<=[-<>~])(?=[->=]>?\s)"
)
_WORD_JOINER = "\u2060"


def plain(text: str) -> str:
    """Text that Markdown shows as it is, on one line; for labels, captions and messages."""
    guarded = _STILL_SPECIAL.sub(_WORD_JOINER, " ".join(text.split()))
    return _PUNCTUATION.sub(r"\\\g<0>", guarded)


def shorten(text: str, length: int) -> str:
    words = " ".join(text.split())
    return words if len(words) <= length else words[: length - 1].rstrip() + "…"


def show_notices(notices: Iterable[str]) -> None:
    for notice in notices:
        st.info(plain(notice), icon=":material/info:")


@contextmanager
def progress_bar(message: str) -> Iterator[Callable[[float, str], None]]:
    """A bar that goes when the block ends. It yields `report(fraction, message)`."""
    bar = st.progress(0.0, plain(message))

    def report(fraction: float, message: str) -> None:
        bar.progress(min(max(fraction, 0.0), 1.0), plain(message))

    try:
        yield report
    finally:
        bar.empty()
