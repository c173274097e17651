"""A question before something is replaced or removed for good."""

from collections.abc import Callable

import streamlit as st

from corefcore.ui.runtime.messages import plain


def confirmed(key: str, question: str, verb: str, action: Callable[[], object]) -> None:
    """Asks, with two buttons. Either one removes `key` from the session's state."""

    def answer(yes: bool) -> None:
        if st.session_state.pop(key, None) is not None and yes:
            action()

    st.warning(plain(question), width=340)
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Keep it", key=f"{key}-no", on_click=answer, args=(False,))
        st.button(verb, key=f"{key}-yes", type="primary", on_click=answer, args=(True,))
