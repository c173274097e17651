"""What a reader works with: where it is, what lies nearby, and where results go."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from corefcore.core.document import Document, Layer
from corefcore.formats.common.companions import Companions
from corefcore.formats.common.draft import Draft
from corefcore.formats.common.limits import MAX_CHARACTERS, refuse_above
from corefcore.formats.common.sources import Source
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import free_name

_EXAMPLES = 3


@dataclass
class Report:
    """The documents that loaded, what was repaired or odd in them, and what did not load.

    `origins` names each document's file.
    """

    documents: list[Document] = field(default_factory=list)
    origins: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    _alike: dict[tuple[str, ...], list[str]] = field(default_factory=dict, repr=False)

    def warn(self, warning: str, cause: str) -> None:
        self.warnings.append(warning)
        opening = [word.rstrip("s") for word in cause.split() if word.isalpha()][:3]
        self._alike.setdefault(tuple(opening), []).append(warning)

    def sort_by_origin(self, key: Callable[[str], Any]) -> None:
        pairs = sorted(zip(self.origins, self.documents, strict=True), key=lambda p: key(p[0]))
        self.origins, self.documents = [o for o, _ in pairs], [d for _, d in pairs]

    def warnings_in_brief(self) -> list[str]:
        """A few warnings of each kind, so that a common one cannot bury a rare one."""
        lines = []
        for alike in self._alike.values():
            lines += alike[:_EXAMPLES]
            if len(alike) > _EXAMPLES:
                lines[-1] += f" (and {len(alike) - _EXAMPLES:,} more like this)"
        return lines


@contextmanager
def located(place: str) -> Iterator[None]:
    """Puts the place before the message of an error."""
    try:
        yield
    except CorefcoreError as error:
        raise CorefcoreError(f"{place}: {error}") from None


class Reading:
    """One load in progress. With `distinct_ids`, an id that another file has is numbered."""

    def __init__(self, distinct_ids: bool = True) -> None:
        self.report = Report()
        self._distinct_ids = distinct_ids
        self.companions = Companions([], bool)
        self._places: list[str] = []
        self._origins: dict[str, str] = {}
        self._pools: dict[str, list[int]] = {}

    @contextmanager
    def attempt(self, place: str) -> Iterator[None]:
        """A file, or a document in one. An error here is recorded, and the load goes on."""
        self._places.append(place)
        try:
            yield
        except CorefcoreError as error:
            self.fail(str(error))
        finally:
            self._places.pop()

    def warn(self, message: str) -> None:
        self.report.warn(self._placed(message), message)

    def fail(self, message: str) -> None:
        self.report.failures.append(self._placed(message))

    def _placed(self, message: str) -> str:
        line = ": ".join(filter(None, (*self._places, message)))
        return "".join(c if c.isprintable() else repr(c)[1:-1] for c in line)

    def draft(self) -> Draft:
        return Draft(self.warn)

    def text_of(self, companion: Source) -> str:
        with located(companion.name):
            return companion.text

    def add(self, document: Document, pool: str | None = None) -> None:
        """Keeps a document. Those of one `pool` share their layers.

        That is for formats which do not say what was annotated: where some documents have
        subevents, one without any is taken to have none, rather than to lack the layer.
        """
        refuse_above(MAX_CHARACTERS, len(document.text), "characters")
        if not document.id.strip():
            raise CorefcoreError("the document has no id")
        if (origin := self._origins.get(document.id)) is not None:
            if origin == self._places[0]:
                raise CorefcoreError(f"the document id {document.id} is used twice in this file")
            if self._distinct_ids:
                id_ = free_name(document.id, self._origins.__contains__)
                self.warn(f"{origin} has the id {document.id} too; this one is now {id_}")
                document = replace(document, id=id_)
        self._origins[document.id] = self._places[0]
        if pool is not None:
            self._pools.setdefault(pool, []).append(len(self.report.documents))
        self.report.documents.append(document)
        self.report.origins.append(self._places[0])

    def finish(self, order: list[str]) -> Report:
        """The report, with the documents in this order of their files."""
        documents = self.report.documents
        for indexes in self._pools.values():
            annotations = {i: a for i in indexes if (a := documents[i].annotation)}
            layers = frozenset[Layer]().union(*(a.layers for a in annotations.values()))
            for index, annotation in annotations.items():
                if annotation.layers != layers:
                    pooled = replace(annotation, layers=layers)
                    documents[index] = replace(documents[index], annotation=pooled)
        position = {name: index for index, name in enumerate(order)}
        self.report.sort_by_origin(position.__getitem__)
        return self.report
