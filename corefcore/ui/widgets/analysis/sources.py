"""What the Errors and Lab screens can analyse: gold, or someone's finished corrections."""

from dataclasses import dataclass

from corefcore.core.document import Document
from corefcore.ui.runtime import services
from corefcore.ui.runtime.address import CORRECTED_BY
from corefcore.workspace.exercises.seal import Seal
from corefcore.workspace.layers import documents_in
from corefcore.workspace.samples import SAMPLE_COLLECTION


class Documents(tuple[Document, ...]):
    """As a cache's key. Hashing every token and mention would slow each click."""

    def __hash__(self) -> int:
        return hash(tuple(document.id for document in self))


@dataclass(frozen=True)
class Source:
    """A collection's documents that have gold or, given an `annotator`, finished corrections."""

    collection: str
    annotator: str | None
    ids: tuple[str, ...]

    @property
    def name(self) -> str:
        if self.annotator is None:
            return self.collection
        return self.collection + CORRECTED_BY + self.annotator

    def documents(self) -> Documents:
        if self.annotator is None and self.collection == SAMPLE_COLLECTION:
            return Documents(map(services.document, self.ids))
        workspace = services.workspace()
        with workspace.transaction():
            if self.annotator is None:
                return Documents(map(workspace.document, self.ids))
            return Documents(documents_in(workspace, self.annotator, self.ids))


def all_sources(seal: Seal) -> dict[str, Source]:
    """By name: the samples, each collection with gold, then each annotator's finished work."""
    workspace, sealed = services.workspace(), seal.sealed_ids()
    listings = [listing for listing in workspace.listings() if listing.id not in sealed]
    samples = (id_ for id_, sample in services.samples().items() if not seal.over(sample.text))
    members = {(SAMPLE_COLLECTION, ""): dict.fromkeys(samples)}
    for annotator in ("", *workspace.annotators()):
        progress = workspace.progress(annotator) if annotator else {}
        finished = {id_ for id_, state in progress.items() if state.status == "done"}
        for listing in listings:
            if listing.id in finished if annotator else listing.mentions is not None:
                members.setdefault((listing.collection, annotator), {})[listing.id] = None
    found = (Source(name, who or None, tuple(ids)) for (name, who), ids in members.items() if ids)
    return {source.name: source for source in found}
