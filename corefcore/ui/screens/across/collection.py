"""A collection's hoppers as one annotator has them, and the sieves' work on those."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import partial

from corefcore.core.document import Document
from corefcore.core.summaries import Summaries
from corefcore.core.timing import calendars
from corefcore.pipeline.across.field import Field
from corefcore.pipeline.sieves.config import SieveSet
from corefcore.scoring import Rules
from corefcore.scoring.across import Pool, has_events
from corefcore.scoring.collection import paired
from corefcore.support.progress import Progress, each_document
from corefcore.ui.runtime import services
from corefcore.ui.runtime.caches import caches
from corefcore.ui.runtime.session import Session
from corefcore.workspace.layers import IMPORTED, documents_in
from corefcore.workspace.live_scores import began_seen


@dataclass(frozen=True)
class Sources:
    """All that the hoppers depend on. `layers` has the version of each started document's."""

    name: str
    annotator: str
    documents: tuple[Document, ...] = field(hash=False)
    layers: tuple[tuple[str, tuple[int, int]], ...]
    settings: services.Settings
    sieves: SieveSet
    suggests: bool
    blind: bool

    @classmethod
    def of(cls, session: Session, name: str) -> Sources:
        workspace, who = services.workspace(), session.annotator
        documents = documents_in(workspace, IMPORTED, workspace.document_ids(name))
        setup, seal = workspace.setup(name), session.seal
        for document in documents:
            seal.refuse_editing(document, setup)
        return cls(
            name,
            who,
            tuple(documents),
            tuple((id_, own.version) for id_, own in workspace.progress(who, name).items()),
            session.settings_in(name),
            session.sieves,
            setup.suggests_to(who),
            workspace.is_blind(who, name),
        )

    @property
    def has_gold(self) -> bool:
        return not self.blind and has_events(d.annotation for d in self.documents)


@dataclass(frozen=True, eq=False)
class Collection:
    """A document has the annotator's own hoppers where they began it, and else the resolver's.

    `seen` counts those whose hoppers came from a model that had learned from them.
    """

    sources: Sources
    summaries: Summaries
    pool: Pool | None
    field: Field | None
    seen: int


def collection_of(sources: Sources, progress: Progress) -> Collection:
    key = sources, services.resolver(sources.settings)
    found: Collection = caches.collections.get(key, partial(_read, sources, progress))
    return found


def _read(sources: Sources, progress: Progress) -> Collection:
    workspace, settings, started = services.workspace(), sources.settings, dict(sources.layers)
    orders = {c.document.id: c.day_first for c in calendars(sources.documents)}
    documents, profiles = [], []
    for document in each_document(sources.documents, "Reading", progress):
        own = (
            workspace.corrected(document.id, sources.annotator) if document.id in started else None
        )
        if sources.suggests and document.text:
            original = workspace.document(document.id)
            own, found = services.profiled(
                original, own, settings, sources.sieves, orders[document.id]
            )
            profiles += found
        if own:
            documents.append(replace(document, annotation=own))
    return Collection(
        sources,
        Summaries(documents),
        Pool(paired(sources.documents, documents, Rules())) if sources.has_gold else None,
        Field(profiles, services.pair_scorer(), progress) if sources.suggests else None,
        count_seen(sources) if sources.has_gold else 0,
    )


def count_seen(sources: Sources) -> int:
    workspace, model = services.workspace(), services.resolver(sources.settings).model
    started = dict(sources.layers)
    return sum(
        began_seen(workspace.history(d.id, sources.annotator).corrections, d, model)
        if d.id in started
        else sources.suggests and model.has_seen(d)
        for d in sources.documents
    )
