"""Edits to a layer as a whole: starting it and finishing it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from corefcore.core.document import Annotation, Layer
from corefcore.workspace.corrections import Corrections, Origin
from corefcore.workspace.edits.base import Outcome, link_in_words
from corefcore.workspace.edits.links import without_cycles

_ORIGINS: dict[Origin, str] = {
    "resolver": "the resolver's output",
    "imported": "the imported annotation",
    "mentions": "the imported mentions",
    "scratch": "the bare text",
    "agreement": "what two layers agree on",
}


def correctable(predicted: Annotation) -> Annotation:
    """Nobody checks predicted arguments or entities here, so no export may pass them as labels."""
    mentions = tuple(replace(mention, arguments=()) for mention in predicted.mentions)
    layers = predicted.layers - {"arguments", "entities"}
    return replace(predicted, mentions=mentions, entities=(), layers=layers)


@dataclass(frozen=True)
class Start:
    """Begin, or begin again. `bare` keeps only the mentions of `annotation`."""

    origin: Origin
    annotation: Annotation
    proposal: Annotation | None = None
    bare: bool = False
    sources: tuple[tuple[str, Annotation], ...] = ()

    def apply(self, before: Corrections, text: str) -> Outcome:
        start, source = self.annotation, _ORIGINS[self.origin]
        if self.origin in ("resolver", "scratch"):
            start = correctable(start)
        if self.bare:
            start = replace(start, hoppers=(), links=(), hopper_names=())
            source = "the resolver's mentions" if self.origin == "resolver" else source
        layers: frozenset[Layer] = start.layers | {"mentions", "hoppers"}
        start, dropped = without_cycles(replace(start, layers=layers))
        left_out = "".join(f"; left out {link_in_words(start, k)}, a cycle" for k in dropped)
        proposal = self.proposal and correctable(self.proposal)
        after = Corrections(start, self.origin, proposal, sources=self.sources)
        return after, f"Started from {source}{left_out}"


@dataclass(frozen=True)
class MarkDone:
    done: bool = True

    def apply(self, before: Corrections, text: str) -> Outcome:
        return replace(before, done=self.done), "Marked as done" if self.done else "Reopened"
