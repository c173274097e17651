"""Edits to a layer as a whole: starting it, finishing it and renaming its labels."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from corefcore.core.document import Annotation, Layer, label_key
from corefcore.core.scheme import Scheme, relabelled
from corefcore.support.wording import counted
from corefcore.workspace.corrections import Corrections, Origin
from corefcore.workspace.edits.base import Outcome, Refusal, link_in_words, plus
from corefcore.workspace.edits.links import without_cycles

_ORIGINS = {
    Origin.RESOLVER: "the resolver's output",
    Origin.IMPORTED: "the imported annotation",
    Origin.MENTIONS: "the imported mentions",
    Origin.SCRATCH: "the bare text",
    Origin.AGREEMENT: "what the layers agree on",
}
_GIVEN: dict[Layer, Callable[[Annotation], object]] = {
    "mentions": lambda annotation: {m.id: m.span for m in annotation.mentions},
    "types": lambda annotation: {m.id: m.subtype for m in annotation.mentions},
    "hoppers": lambda annotation: annotation.hoppers,
}


@dataclass(frozen=True)
class Start:
    """Begin, or begin again. `bare` keeps only the mentions of `annotation`.

    What the resolver predicted is put in the `scheme`. Layers that it does not use are left out,
    since nobody checks them, and no export may pass them as labels.
    """

    origin: Origin
    annotation: Annotation
    proposal: Annotation | None = None
    bare: bool = False
    sources: tuple[tuple[str, Annotation], ...] = ()
    model: str = ""
    scheme: Scheme = field(default_factory=Scheme)

    def apply(self, before: Corrections, text: str) -> Outcome:
        start, source = self.annotation, _ORIGINS[self.origin]
        if self.origin in (Origin.RESOLVER, Origin.SCRATCH):
            start = self.scheme.proposal(start)
        if self.bare:
            start = replace(start, hoppers=(), links=(), hopper_names=())
        if self.origin == Origin.RESOLVER:
            source = "the resolver's mentions" if self.bare else source
            source += f" (model: {self.model})" if self.model else ""
        layers: frozenset[Layer] = start.layers | (self.scheme.layers & {"mentions", "hoppers"})
        start, dropped = without_cycles(replace(start, layers=layers, across=None))
        left_out = "".join(f"; left out {link_in_words(start, k)}, a cycle" for k in dropped)
        proposal = self.proposal and self.scheme.proposal(self.proposal)
        after = Corrections(start, self.origin, proposal, sources=self.sources, model=self.model)
        return after, f"Started from {source}{left_out}"


def refuse_changing_given(before: Corrections, after: Corrections) -> None:
    """An answer can be marked only while it keeps what its exercise handed out."""
    if before.origin is not Origin.EXERCISE:
        return
    if after.origin is not Origin.EXERCISE:
        raise Refusal("An exercise keeps its own start. Undo takes your edits back.")
    for layer in before.given:
        if _GIVEN[layer](before.annotation) != _GIVEN[layer](after.annotation):
            raise Refusal(f"The {layer} are given in this exercise, and stay as they are.")


@dataclass(frozen=True)
class MarkDone:
    done: bool = True

    def apply(self, before: Corrections, text: str) -> Outcome:
        reopened = before.reopened or (before.done and not self.done)
        after = replace(before, done=self.done, reopened=reopened)
        return after, "Marked as done" if self.done else "Reopened"


@dataclass(frozen=True)
class Relabel:
    """Give subtypes new names, in all that the layer holds. Nothing counts as checked by it."""

    names: Mapping[str, str]

    def apply(self, before: Corrections, text: str) -> Outcome:
        names = {label_key(old): new for old, new in self.names.items()}
        removed = ((span, label_key(names.get(key, key))) for span, key in before.removed)
        after = replace(
            before,
            annotation=relabelled(before.annotation, names),
            proposal=before.proposal and relabelled(before.proposal, names),
            sources=tuple((name, relabelled(source, names)) for name, source in before.sources),
            removed=plus((), removed),
        )
        count = sum(label_key(mention.subtype) in names for mention in before.annotation.mentions)
        renamed = ", ".join(f"{old} to {new}" for old, new in self.names.items())
        return after, f"The scheme renamed {renamed}: {counted(count, 'mention')}"
