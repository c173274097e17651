"""One edit to all the chosen hits of a search: previewed first, then made as one step."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from corefcore.core.document import Annotation, label_key
from corefcore.support.wording import counted
from corefcore.workspace import edits
from corefcore.workspace.batches import Batch, Change, apply_batch
from corefcore.workspace.corrections import Corrections
from corefcore.workspace.edits import Edit, Refusal, Several
from corefcore.workspace.edits.base import Outcome, mates, require
from corefcore.workspace.layers import IMPORTED
from corefcore.workspace.search import Hit
from corefcore.workspace.store import Workspace


class BulkEdit(Protocol):
    def applies_to(self, hit: Hit) -> bool: ...

    def edit(self, hits: Sequence[Hit], annotation: Annotation) -> Edit:
        """For the hits in one layer of one document."""

    def describe(self, count: int) -> str: ...


@dataclass(frozen=True)
class Retype:
    """A hopper has one subtype, so its other mentions follow, or with `split` are left behind."""

    subtype: str
    split: bool = False

    def applies_to(self, hit: Hit) -> bool:
        return hit.mention is not None and hit.mention.subtype != self.subtype

    def edit(self, hits: Sequence[Hit], annotation: Annotation) -> Edit:
        ids = _ids(hits)
        require(annotation, ids)
        key = label_key(self.subtype)
        others = [
            i
            for i in mates(annotation, *ids)
            if i not in ids and label_key(annotation.by_id[i].subtype) != key
        ]
        if self.split and others:
            return Several((edits.Split(ids), edits.SetSubtype(ids, self.subtype)))
        return edits.SetSubtype((*ids, *others), self.subtype)

    def describe(self, count: int) -> str:
        return f"Made {counted(count, 'mention')} {self.subtype}"


@dataclass(frozen=True)
class Delete:
    def applies_to(self, hit: Hit) -> bool:
        return hit.mention is not None

    def edit(self, hits: Sequence[Hit], annotation: Annotation) -> Edit:
        return edits.DeleteMentions(_ids(hits))

    def describe(self, count: int) -> str:
        return f"Deleted {counted(count, 'mention')}"


@dataclass(frozen=True)
class Mark:
    subtype: str
    realis: str = ""

    def applies_to(self, hit: Hit) -> bool:
        return hit.mention is None

    def edit(self, hits: Sequence[Hit], annotation: Annotation) -> Edit:
        return Several(tuple(edits.AddMention(hit.span, self.subtype, self.realis) for hit in hits))

    def describe(self, count: int) -> str:
        return f"Marked {counted(count, 'place')} as {self.subtype}"


@dataclass
class Preview:
    """`lines` say what will happen, and `skipped` what will not and why, by document and layer."""

    description: str = ""
    changes: list[Change] = field(default_factory=list)
    lines: list[tuple[str, str, str]] = field(default_factory=list)
    skipped: list[tuple[str, str, str]] = field(default_factory=list)
    hits: int = 0

    @property
    def extent(self) -> str:
        documents = counted(len({id_ for id_, _, _ in self.lines}), "document")
        layers = len({layer for _, layer, _ in self.lines})
        return f"{documents} and {layers} layers" if layers > 1 else documents

    def apply(self, workspace: Workspace, annotator: str) -> Batch:
        """Raises `StaleEdit`, and changes nothing, if a layer was edited after the preview."""
        return apply_batch(workspace, annotator, self.description, self.changes)


def preview(
    workspace: Workspace,
    hits: Iterable[Hit],
    action: BulkEdit,
    start: Callable[[str], Edit] | None = None,
) -> Preview:
    """`start` begins the layer of a document that is not started; without it, that is skipped."""
    by_layer, found = defaultdict(list), Preview()
    for hit in filter(action.applies_to, hits):
        by_layer[hit.document_id, hit.layer].append(hit)
    for (id_, layer), own in by_layer.items():
        history, text = workspace.history(id_, layer), workspace.document(id_).text
        state, lines = history.corrections, []
        try:
            if layer == IMPORTED:
                raise Refusal("Imported annotation is never edited.")
            if not history.started:
                if start is None:
                    raise Refusal(f"{layer} has not started this document.")
                state, line = start(id_).apply(state, text)
                lines.append(line)
                own = [
                    h
                    for h in own
                    if not any(m.span.shared(h.span) for m in state.annotation.mentions)
                ]
                if not own:
                    raise Refusal("What it would start from has these mentions already.")
            state, line = action.edit(own, state.annotation).apply(state, text)
        except Refusal as refusal:
            found.skipped.append((id_, layer, str(refusal)))
            continue
        outcome = _Previewed(state, ". ".join([*lines, line]))
        found.changes.append(Change(id_, layer, outcome, history.revision))
        found.lines.append((id_, layer, outcome.line))
        found.hits += len(own)
    found.description = f"{action.describe(found.hits)} in {found.extent}"
    return found


@dataclass(frozen=True)
class _Previewed:
    """Exactly what the preview showed. It holds only for the revision that it was made on."""

    after: Corrections
    line: str

    def apply(self, before: Corrections, text: str) -> Outcome:
        return self.after, self.line


def _ids(hits: Sequence[Hit]) -> tuple[str, ...]:
    return tuple(hit.mention.id for hit in hits if hit.mention)
