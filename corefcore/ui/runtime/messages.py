"""Messages, in which a user's text stays text."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import streamlit as st

from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import one_line

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit makes links, emoji, icons and arrows from text even when it is backslash-escaped.
_STILL_SPECIAL = re.compile(
    r"(?<=:)(?=[\w/+-]+:|//)|(?<=www)(?=\.)|(?<=@)|(?<=[-<>~])(?=[->=]>?\s)"
)
_WORD_JOINER = "\u2060"


def plain(text: str) -> str:
    """Text that Markdown shows as it is, on one line; for labels, captions and messages."""
    guarded = _STILL_SPECIAL.sub(_WORD_JOINER, one_line(text))
    return _PUNCTUATION.sub(r"\\\g<0>", guarded)


def show_notices(notices: Iterable[str]) -> None:
    for notice in notices:
        st.info(plain(notice), icon=":material/info:")


@contextmanager
def errors_shown() -> Iterator[None]:
    """Around each page, and again inside a dialog, which reruns alone."""
    try:
        yield
    except CorefcoreError as error:
        st.error(plain(str(error)), icon=":material/error:")
