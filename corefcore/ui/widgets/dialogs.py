"""Dialogs that show their own errors, and say what they did."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NoReturn, ParamSpec

import streamlit as st

from corefcore.ui.runtime import tab
from corefcore.ui.runtime.messages import errors_shown

Arguments = ParamSpec("Arguments")


def dialog(
    title: str, **options: Any
) -> Callable[[Callable[Arguments, None]], Callable[Arguments, None]]:
    """As `st.dialog`. A dialog reruns alone, so the page cannot show its errors for it."""

    def decorate(draw: Callable[Arguments, None]) -> Callable[Arguments, None]:
        @wraps(draw)
        def guarded(*arguments: Arguments.args, **named: Arguments.kwargs) -> None:
            with errors_shown():
                draw(*arguments, **named)

        return st.dialog(title, **options)(guarded)

    return decorate


def finish(message: str) -> NoReturn:
    """Close the dialog, and say what was done."""
    tab.current().messages.append(message)
    st.rerun()
