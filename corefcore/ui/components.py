"""Browser components, assembled from script and style files with no build step.

Scripts are joined into one module, so a later one calls an earlier one's functions by name.
Every component starts with dom.js and base.css. The last script has the default export.
"""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

if TYPE_CHECKING:
    from streamlit.components.v2.types import ComponentRenderer

ASSETS = Path(__file__).parent / "assets"


def join_assets(files: Iterable[str]) -> str:
    """`text.js` is shared, in assets/; `learn/walk.js` is in a screen's own package."""
    paths = ((ASSETS.parent / "screens" if "/" in file else ASSETS) / file for file in files)
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def component(
    name: str,
    scripts: Iterable[str],
    styles: Iterable[str] = (),
    styled: bool = True,
) -> ComponentRenderer:
    """Register a component. Nothing is sanitised: pass text as `data` and draw it with `el`."""
    return st.components.v2.component(
        f"corefcore_{name}",
        js=join_assets(["dom.js", *scripts]),
        css=join_assets(["base.css", *styles]) if styled else None,
    )
