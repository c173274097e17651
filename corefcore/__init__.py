"""A workbench for event coreference. The names below are the public API; all else is private."""

import importlib
from typing import TYPE_CHECKING, Any

from corefcore.core.document import Annotation, Argument, Document, Entity, Link, Mention, Span
from corefcore.support.errors import CorefcoreError

if TYPE_CHECKING:
    from corefcore.analysis.scorer import score
    from corefcore.formats.loading import read
    from corefcore.formats.write.frames import events
    from corefcore.formats.writing import write
    from corefcore.pipeline.sieves.conditions import register_condition
    from corefcore.views.notebook import Resolver
    from corefcore.views.report import evaluate

__version__ = "0.1.0"
__all__ = [
    "Annotation",
    "Argument",
    "CorefcoreError",
    "Document",
    "Entity",
    "Link",
    "Mention",
    "Resolver",
    "Span",
    "evaluate",
    "events",
    "read",
    "register_condition",
    "score",
    "write",
]

# Imported on first use, so that reading and scoring never pay for the resolver.
_MODULES = {
    "read": "formats.loading",
    "events": "formats.write.frames",
    "write": "formats.writing",
    "score": "analysis.scorer",
    "Resolver": "views.notebook",
    "evaluate": "views.report",
    "register_condition": "pipeline.sieves.conditions",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'corefcore' has no attribute {name!r}")
    return getattr(importlib.import_module(f"corefcore.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *_MODULES]


def _marked_html(document: Document) -> str:
    return str(importlib.import_module("corefcore.views.page").marked_html(document))


# A notebook shows a document by this method. It is added here, as the core cannot import views.
Document._repr_html_ = _marked_html  # type: ignore[attr-defined]
