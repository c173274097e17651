"""Settling the disagreements of two or more layers, one by one, into a layer of its own."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import counted
from corefcore.workspace.adjudication.disputes import Adjudication, Choice, Dispute, Sources
from corefcore.workspace.corrections import Conflict, Corrections, Origin
from corefcore.workspace.edits import Edit, MarkDone, Refusal, Start
from corefcore.workspace.edits.base import Outcome, Remedy
from corefcore.workspace.layers import annotation_in, layer_title
from corefcore.workspace.store import Workspace

__all__ = [
    "ADJUDICATED",
    "Adjudication",
    "Choice",
    "Dispute",
    "Finish",
    "begin",
    "changed_sources",
    "left_to_settle",
    "sources_of",
]

ADJUDICATED = "adjudicated"


def sources_of(workspace: Workspace, document_id: str, layers: Sequence[str]) -> Sources:
    """Those of these layers that the document has, as they stand now."""
    found = ((layer, annotation_in(workspace, document_id, layer)) for layer in layers)
    return tuple((layer, annotation) for layer, annotation in found if annotation is not None)


def begin(workspace: Workspace, document_id: str, *layers: str, vote: bool = False) -> Edit:
    """The edit that starts an adjudicated layer. With `vote`, a majority settles what it can."""
    sources = sources_of(workspace, document_id, layers)
    if len(sources) < 2:
        names = ", ".join(map(layer_title, layers))
        raise CorefcoreError(f"{document_id}: needs two of the layers {names}")
    begun = (workspace.history(document_id, name).corrections for name, _ in sources)
    helped = next((corrections for corrections in begun if corrections.proposal), Corrections())
    adjudication = Adjudication(sources, workspace.document(document_id).text)
    start = Start(
        Origin.AGREEMENT, adjudication.agreed(), helped.proposal, False, sources, helped.model
    )
    return _Vote(start, adjudication) if vote else start


def changed_sources(workspace: Workspace, document_id: str, sources: Sources) -> list[str]:
    """The layers that were edited, or deleted, after settling began."""
    return [name for name, was in sources if annotation_in(workspace, document_id, name) != was]


def left_to_settle(corrections: Corrections) -> int:
    """How many disagreements are open. Only an adjudication has any."""
    sources = corrections.sources
    return len(Adjudication(sources).open_disputes(corrections)) if sources else 0


@dataclass(frozen=True)
class Finish:
    """Mark as done, but ask first if a disagreement is open: training and exports trust it."""

    def apply(self, before: Corrections, text: str) -> Outcome:
        if left := left_to_settle(before):
            raise Refusal(
                f"Still to settle: {counted(left, 'disagreement')}.",
                [Remedy("Mark it as done all the same", MarkDone())],
            )
        return MarkDone().apply(before, text)


@dataclass(frozen=True)
class _Vote:
    """Ties stay open. Each decision is listed as a conflict, so that it can be looked over."""

    start: Start
    adjudication: Adjudication

    def apply(self, before: Corrections, text: str) -> Outcome:
        state, _ = self.start.apply(before, text)
        decided, tried = [], set[str]()
        while won := [
            (dispute, winner)
            for dispute in self.adjudication.open_disputes(state)
            if dispute.key not in tried and (winner := dispute.majority)
        ]:
            for dispute, winner in won:
                tried.add(dispute.key)
                with suppress(Refusal):  # an earlier vote has made this one moot or impossible
                    state, _ = winner.edit.apply(state, text)
                    line = f"{dispute.question} Decided by vote. {winner.label}."
                    decided.append(Conflict(line, dispute.mentions))
        after = replace(state, conflicts=tuple(decided))
        return after, f"Started from a majority vote, which decided {len(decided)} questions"
