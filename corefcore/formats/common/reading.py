"""What a reader works with: where it is, what lies nearby, and where results go."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from corefcore.core.document import Document, Layer
from corefcore.formats.common.companions import Companions
from corefcore.formats.common.draft import Draft
from corefcore.formats.common.limits import MAX_CHARACTERS, refuse_above
from corefcore.formats.common.sources import Source
from corefcore.support.errors import CorefcoreError
from corefcore.support.files import Numbering
from corefcore.support.spool import SpooledList
from corefcore.support.wording import counted, some_of

_EXAMPLES = 3


@dataclass(frozen=True)
class Choices:
    """What the user says of files that leave it open. None leaves it to the reader.

    `events` and `coreference` name types of span and of link, or whole layers of them.
    """

    encoding: str | None = None
    events: tuple[str, ...] | None = None
    coreference: tuple[str, ...] | None = None


@dataclass
class Report:
    """The documents that loaded, what was repaired or odd in them, and what did not load.

    `origins` names each document's file, and `files` are all that were read from a disk.
    `span_types` and `link_types` are those that `Choices` can decide, each with whether it was
    taken for events or coreference; `ambiguous` says that the reader had to guess at some.
    """

    documents: list[Document] | SpooledList[Document] = field(default_factory=list)
    origins: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    files: set[Path] = field(default_factory=set)
    span_types: dict[str, bool] = field(default_factory=dict)
    link_types: dict[str, bool] = field(default_factory=dict)
    ambiguous: bool = False
    _alike: dict[tuple[str, ...], list[str]] = field(default_factory=dict, repr=False)

    def warn(self, warning: str, cause: str) -> None:
        self.warnings.append(warning)
        opening = [word.rstrip("s") for word in cause.split() if word.isalpha()][:3]
        self._alike.setdefault(tuple(opening), []).append(warning)

    def sort_by_origin(self, key: Callable[[str], Any]) -> None:
        order = sorted(range(len(self.origins)), key=lambda index: key(self.origins[index]))
        self.origins = [self.origins[index] for index in order]
        self.documents = type(self.documents)(self.documents[index] for index in order)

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
    """One load in progress. With `distinct_ids`, an id that another file has is numbered.

    If it is `spooled`, neither documents nor files stay in memory.
    """

    def __init__(self, distinct_ids: bool, choices: Choices, spooled: bool = False) -> None:
        self.report = Report(SpooledList() if spooled else [])
        self.spooled = spooled
        self.choices = choices
        self.companions = Companions([], bool)
        self._distinct_ids = distinct_ids
        self._places: list[str] = []
        self._origins: dict[str, str] = {}
        self._numbering = Numbering(self._origins.__contains__)
        self._pools: dict[str, list[int]] = {}
        self._said: set[str] = set()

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

    def warn_once(self, message: str) -> None:
        """For what holds of a whole corpus, and would otherwise be said of each document."""
        if message not in self._said:
            self._said.add(message)
            self.warn(message)

    def left_out(self, what: str, names: Iterable[str]) -> None:
        """Names the kinds of annotation in a file that are not read, if there are any."""
        if listed := sorted(set(names)):
            self.warn_once(f"left out {what} {some_of(listed, 8)}")

    def fail(self, message: str) -> None:
        self.report.failures.append(self._placed(message))

    def _placed(self, message: str) -> str:
        line = ": ".join(filter(None, (*self._places, message)))
        if line.isprintable():
            return line
        return "".join(c if c.isprintable() else repr(c)[1:-1] for c in line)

    def draft(self) -> Draft:
        return Draft(self.warn)

    def text_of(self, companion: Source) -> str:
        with located(companion.name):
            return companion.text

    def add(self, document: Document, pool: str | None = None) -> None:
        """Keeps a document. Those of one `pool`, a file or a folder, share their layers.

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
                id_ = self._numbering.free(document.id)
                self.warn(f"{origin} has the id {document.id} too; this one is now {id_}")
                document = replace(document, id=id_)
        self._origins[document.id] = self._places[0]
        if pool is not None:
            self._pools.setdefault(pool, []).append(len(self.report.documents))
        self.report.documents.append(document)
        self.report.origins.append(self._places[0])

    def finish(self, sources: list[Source]) -> Report:
        """The report, with the documents in this order of their files."""
        for indexes in self._pools.values():
            self._share_layers(indexes)
        position = {source.name: index for index, source in enumerate(sources)}
        self.report.sort_by_origin(position.__getitem__)
        used = {source.name for source in self.companions.claimed}.union(self.report.origins)
        for source in dict.fromkeys([*sources, *self.companions.claimed]):
            if source.on_disk:
                self.report.files.add(source.on_disk)
            if source.notice and source.name in used:
                with self.attempt(source.name):
                    self.warn(source.notice)
        return self.report

    def _share_layers(self, indexes: list[int]) -> None:
        documents, origins = self.report.documents, self.report.origins
        own = {i: a.layers for i in indexes if (a := documents[i].annotation)}
        layers = frozenset[Layer]().union(*own.values())
        lacking = {index: had for index, had in own.items() if had != layers}
        for index in lacking:
            document = documents[index]
            annotation = document.annotation and replace(document.annotation, layers=layers)
            documents[index] = replace(document, annotation=annotation)
        if lacking and len({origins[index] for index in indexes}) > 1:
            gained = sorted(set[Layer]().union(*(layers - had for had in lacking.values())))
            with self.attempt(origins[min(lacking)]):
                self.warn(
                    f"counted as annotated for {', '.join(gained)}, as other files in its folder "
                    f"are, though it has none ({counted(len(lacking), 'such document')})"
                )
