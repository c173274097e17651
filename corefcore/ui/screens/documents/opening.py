"""The way from a tab to the Correct screen."""

from collections.abc import Iterable, Sequence
from typing import NoReturn

from corefcore.core.document import Span
from corefcore.ui.runtime import tab
from corefcore.ui.runtime.screens import Screen
from corefcore.ui.widgets import shell
from corefcore.workspace.fixes import Fix, Mend
from corefcore.workspace.layers import IMPORTED, layers_to_query


def open_in_correct(
    document_id: str, layer: str = IMPORTED, spans: Iterable[Span] = (), settle: Sequence[str] = ()
) -> NoReturn:
    """Gold cannot be edited, so its places open in the annotator's own layer."""
    spans, own = tuple(spans), layer in (IMPORTED, tab.current().annotator)
    shell.go_to(
        Screen.CORRECT,
        document_id,
        layer="" if own else layer,
        settle=layers_to_query(settle) if settle else "",
        fix=Fix(Mend.SHOW, spans).to_query() if spans else "",
    )
