"""The scripts of views/web as Streamlit components."""

from collections.abc import Callable
from typing import Any

import msgspec
import streamlit as st

from corefcore.views import assets, graphs


def component(entry: str, *styles: str) -> Callable[..., Any]:
    """Draws a payload with the module's default export. Nothing is sanitised: use `el`."""
    name = "corefcore_" + entry.removesuffix(".js").replace("/", "_")
    # In a bare dict Streamlit would look for data frames, and import pandas to do so.
    unwrap = "export default (component) => main({ ...component, data: component.data[0] });"
    script = assets.script(entry) + unwrap
    mount = st.components.v2.component(name, js=script, css=assets.styles(*styles))
    return lambda data, **options: mount(data=[msgspec.to_builtins(data)], **options)


def load_vis() -> None:
    """Send vis-network as a component that never changes, so a browser receives it once."""
    ready = "dispatchEvent(new Event('vis-loaded'));\nexport default () => {};"
    with st.container(key="unseen-vis"):
        st.components.v2.component("corefcore_vis", js=f"{graphs.vis_script()}\n{ready}")()
