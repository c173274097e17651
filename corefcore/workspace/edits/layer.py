"""Edits to a layer as a whole: starting it and finishing it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from corefcore.document import ALL_LAYERS, Annotation, Layer
from corefcore.workspace.corrections import Corrections, Origin
from corefcore.workspace.edits.base import Outcome, link_in_words
from corefcore.workspace.edits.links import without_cycles

# Nobody corrects predicted arguments or entities here, so training must not take them as labels.
CORRECTABLE_LAYERS: frozenset[Layer] = ALL_LAYERS - {"arguments", "entities"}

_ORIGINS: dict[Origin, str] = {
    "resolver": "the resolver's output",
    "imported": "the imported annotation",
    "mentions": "the imported mentions",
    "scratch": "the bare text",
    "agreement": "what two layers agree on",
}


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
        layers = start.layers
        if self.origin in ("resolver", "scratch"):
            layers = layers & CORRECTABLE_LAYERS
        if self.bare:
            start = replace(start, hoppers=(), links=(), hopper_names=())
            source = "the resolver's mentions" if self.origin == "resolver" else source
        start, dropped = without_cycles(replace(start, layers=layers | {"mentions", "hoppers"}))
        left_out = "".join(f"; left out {link_in_words(start, k)}, a cycle" for k in dropped)
        after = Corrections(start, self.origin, self.proposal, sources=self.sources)
        return after, f"Started from {source}{left_out}"


@dataclass(frozen=True)
class MarkDone:
    done: bool = True

    def apply(self, before: Corrections, text: str) -> Outcome:
        return replace(before, done=self.done), "Marked as done" if self.done else "Reopened"
