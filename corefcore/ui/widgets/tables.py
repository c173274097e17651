"""Tables of figures whose headings explain themselves."""

from collections.abc import Sequence

from corefcore.ui.runtime.components import component
from corefcore.views.glossary import GLOSSARY
from corefcore.views.text import Json

Cell = str | Json

_table = component("table.js", "table.css")


def draw_table(key: str, head: Sequence[Sequence[Json]], rows: Sequence[Sequence[Cell]]) -> None:
    """A cell is text, or `{text, span, help, look}`."""
    _table(key=key, data={"head": head, "rows": rows})


def heading(text: str, help: str | None = None, span: int = 1) -> Json:
    return {"text": text, "help": help or GLOSSARY.get(text), "span": span}
