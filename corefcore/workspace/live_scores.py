"""Scores that follow the edits. An edit re-scores one document; the rest is remembered."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum

from corefcore.core.document import Annotation, Document
from corefcore.core.scheme import Scheme
from corefcore.providers.manifest import Lineage
from corefcore.scoring import Comparison, Scores, score_document
from corefcore.workspace import shelf
from corefcore.workspace.corrections import Corrections, Origin
from corefcore.workspace.log import Standing
from corefcore.workspace.store import Workspace

Adapt = Callable[[Annotation], Annotation]
_REPLAYED_POINTS = 12


class Against(Enum):
    GOLD = "your version against gold"
    RESOLVER = "the resolver against your version"


@dataclass(frozen=True)
class Pooled:
    """The scores of `documents` started documents. `waiting` more have yet to be scored.

    `seen` of them are scored on the work of a model that had learned from them.
    """

    scores: Scores
    documents: int
    waiting: int
    seen: int = 0


def began_seen(corrections: Corrections, document: Document, model: Lineage | None) -> bool:
    """Whether a layer is the corrected output of a model that had learned from its document."""
    is_output = corrections.origin == Origin.RESOLVER
    return is_output and shelf.has_seen(corrections.model, document, model)


class Scoreboard:
    """One annotator's scores in one collection. `adapt` renames gold's labels to the resolver's.

    They never involve gold for a `blind` annotator, nor the resolver without `suggestions`.
    A collection's own `scheme` names gold's labels in place of `adapt`. `model` is the one in use.
    """

    def __init__(
        self,
        workspace: Workspace,
        annotator: str,
        adapt: Adapt,
        blind: bool = False,
        scheme: Scheme | None = None,
        suggestions: bool = True,
        model: Lineage | None = None,
    ) -> None:
        self._workspace, self._annotator = workspace, annotator
        self._adapt, self._blind = adapt, blind
        self._scheme, self._suggestions, self._model = scheme, suggestions, model
        self._latest: dict[str, tuple[Standing, Scores | None, bool]] = {}
        self._compared: tuple[Document, Corrections, Comparison | None] | None = None
        self._curves: dict[tuple[int, bool], dict[int, float]] = {}
        self._rest: tuple[dict[str, Standing], Pooled] = ({}, Pooled(Scores(), 0, 0))

    def against(self, has_gold: bool) -> Against:
        return Against.GOLD if has_gold and not self._blind else Against.RESOLVER

    def gold(self, document: Document, corrections: Corrections) -> Annotation | None:
        """Gold, in the labels that this layer began with; None if there is none to show."""
        gold = None if self._blind else document.annotation
        if gold is None:
            return None
        if self._scheme:
            return self._scheme.adapt(gold)
        return (
            gold if corrections.origin in (Origin.IMPORTED, Origin.MENTIONS) else self._adapt(gold)
        )

    def comparison(self, document_id: str, corrections: Corrections) -> Comparison | None:
        """With gold. The last is kept, since the marks in the text need it as the scores do."""
        document, last = self._workspace.document(document_id), self._compared
        if last and last[0] is document and last[1] is corrections:
            return last[2]
        gold = self.gold(document, corrections)
        comparison = None if gold is None else Comparison(gold, corrections.annotation)
        self._compared = document, corrections, comparison
        return comparison

    def score(self, document_id: str, corrections: Corrections) -> Scores | None:
        """None where there is neither gold nor a resolver's output to compare with."""
        if comparison := self.comparison(document_id, corrections):
            return comparison.scores()
        if corrections.proposal is None or not self._suggestions:
            return None
        return score_document(corrections.annotation, corrections.proposal)

    def document(self, document_id: str, progress: Standing) -> Scores | None:
        if not self._is_current(document_id, progress):
            own = self._workspace.history(document_id, self._annotator).corrections
            scores, document = self.score(document_id, own), self._workspace.document(document_id)
            if self.against(progress.has_gold) is Against.GOLD:
                seen = began_seen(own, document, self._model)
            else:
                seen = scores is not None and shelf.has_seen(own.model, document, self._model)
            self._latest[document_id] = progress, scores, seen
        return self._latest[document_id][1]

    def seen(self, document_id: str, progress: Standing) -> bool:
        """Whether the score rests on the work of a model that had learned from the document."""
        self.document(document_id, progress)
        return self._latest[document_id][2]

    def collection(
        self, document_id: str, started: Mapping[str, Standing], seconds: float = math.inf
    ) -> Pooled:
        """Pool this document with the `started` ones that are scored against the same thing.

        Documents not reached within `seconds` are left waiting for the next call.
        """
        against = self.against(started[document_id].has_gold)
        others = {
            id_: progress
            for id_, progress in started.items()
            if id_ != document_id and self.against(progress.has_gold) == against
        }
        summed, rest = self._rest
        if summed != others:
            rest = self._pool(others, seconds)
            if not rest.waiting:
                self._rest = others, rest
        own = self.document(document_id, started[document_id])
        if own is None:
            return rest
        seen = rest.seen + self.seen(document_id, started[document_id])
        return Pooled(rest.scores + own, rest.documents + 1, rest.waiting, seen)

    def curve(self, document_id: str, progress: Standing) -> list[tuple[int, float]]:
        """AVG by revision. Edits made before this process began are sampled."""
        layer, revision = progress.version
        if (layer, progress.has_gold) not in self._curves:
            history = self._workspace.history(document_id, self._annotator)
            sample = range(1, revision, max(1, math.ceil(revision / _REPLAYED_POINTS)))
            self._curves[layer, progress.has_gold] = {
                at: scores.average
                for at, corrections in history.replay(sample)
                if corrections.origin and (scores := self.score(document_id, corrections))
            }
        points = self._curves[layer, progress.has_gold]
        if scores := self.document(document_id, progress):
            points[revision] = scores.average
        return sorted(points.items())

    def _is_current(self, document_id: str, progress: Standing) -> bool:
        return self._latest.get(document_id, (None,))[0] == progress

    def _pool(self, documents: Mapping[str, Standing], seconds: float) -> Pooled:
        deadline = time.monotonic() + seconds
        stale = [id_ for id_, progress in documents.items() if not self._is_current(id_, progress)]
        while stale:
            id_ = stale.pop()
            self.document(id_, documents[id_])
            if stale and time.monotonic() > deadline:
                return Pooled(Scores(), 0, len(stale))
        scored = [scores for id_ in documents if (scores := self._latest[id_][1])]
        seen = sum(self._latest[id_][2] for id_ in documents)
        return Pooled(Scores.total(scored), len(scored), 0, seen)
