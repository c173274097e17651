"""One tab's work on one layer of one document. It holds nothing that could be lost."""

from __future__ import annotations

import logging
import threading
from collections.abc import Mapping
from concurrent.futures import Future, wait
from dataclasses import dataclass, field

from corefcore.core.document import Annotation, Document, Range
from corefcore.core.scheme import PARTICIPANT_LAYERS
from corefcore.support.errors import CorefcoreError
from corefcore.ui.runtime import address, background, services
from corefcore.ui.runtime.session import Session
from corefcore.views.correct.parts import words_of
from corefcore.workspace.adjudication import Adjudication, Dispute, begin, sources_of
from corefcore.workspace.corrections import Corrections, Origin
from corefcore.workspace.edits import AdoptParticipants, Edit, Refusal, Remedy, Several, Start
from corefcore.workspace.exercises.seal import seal_for
from corefcore.workspace.fixes import Fix
from corefcore.workspace.history import History
from corefcore.workspace.layers import IMPORTED
from corefcore.workspace.live_scores import Scoreboard
from corefcore.workspace.review import Advice
from corefcore.workspace.samples import collection_of
from corefcore.workspace.setup import Setup
from corefcore.workspace.team import assignments

HISTORY_PAGE = 40
_FIRST_ADVICE_SECONDS = 1.5


@dataclass
class Desk:
    """The `annotator` works on `layer`, which is their own unless they adjudicate.

    `document` is as the latest request found it, and `numbers` keep each hopper's colour.
    """

    document_id: str
    annotator: str
    layer: str
    session: Session = field(default_factory=Session)
    setup: Setup = field(default_factory=Setup)
    document: Document = field(default_factory=lambda: Document("", ""))
    collection: str = ""
    settle: tuple[str, ...] = ()
    numbers: dict[str, int] = field(default_factory=dict)
    history_length: int = HISTORY_PAGE
    advice: Advice = field(default_factory=Advice)
    advice_problem: str = ""
    lock: threading.Lock = field(default_factory=threading.Lock)
    words: tuple[Range, ...] = ()
    _followed: object = None
    _advised_with: object = None
    _awaited: Future[Advice] | None = None
    _adjudication: Adjudication | None = None

    def follow(self, settings: Mapping[str, str], settle: tuple[str, ...]) -> None:
        """Before each request. Raises if the document is gone."""
        workspace, self.settle = services.workspace(), settle
        stored = services.document(self.document_id)
        self.collection = collection_of(workspace, self.document_id)
        self.setup = workspace.setup(self.collection)
        if not self._may_see(self.layer):
            raise CorefcoreError("This collection now hides others' work. Reload to see your own.")
        seal = seal_for(workspace, self.annotator)
        seal.refuse_editing(stored, self.setup)
        if self._followed != settings:
            address.follow(self.session, settings)
            self.session.document_id, self.session.annotator = self.document_id, self.annotator
            self._followed = settings
        before, self.document = self.document, self.session.document
        if self.document.text != before.text:  # an id may pass to another document
            self.words = words_of(self.document.text)

    @property
    def suggests(self) -> bool:
        return bool(self.document.text) and self.setup.suggests_to(self.annotator)

    @property
    def blind(self) -> bool:
        return services.workspace().is_blind(self.annotator, self.collection)

    def origins(self) -> dict[Origin, bool]:
        """What can be started from. Someone blind by choice may still group gold's mentions.

        Another person's layer is theirs to read, so it too begins only from what they may see.
        """
        settling = bool(self.settling())
        readers = {self.annotator} if settling else {self.annotator, self.layer}
        shows_gold = all(map(self.setup.shows_gold_to, readers))
        has_gold = self.document.annotation is not None and shows_gold
        suggests = self.suggests and all(map(self.setup.suggests_to, readers))
        return {
            Origin.AGREEMENT: settling,
            Origin.RESOLVER: suggests and (shows_gold or not self.session.settings.gold_mentions),
            Origin.IMPORTED: has_gold and not self.blind,
            Origin.MENTIONS: has_gold,
            Origin.SCRATCH: bool(self.document.text),
        }

    def board(self) -> Scoreboard:
        return background.scoreboard(
            self.layer, self.collection, self.session.settings, self.annotator
        )

    def history(self) -> History:
        """A sample that nobody has corrected is not in the workspace yet."""
        workspace = services.workspace()
        if self.document_id not in workspace:
            return History()
        return workspace.history(self.document_id, self.layer)

    def settling(self) -> list[str]:
        """The layers to adjudicate that this document has, if they are two or more."""
        workspace = services.workspace()
        if self.document_id not in workspace:
            return []
        names = self.settle or [name for name, _ in self.history().corrections.sources]
        found = [name for name, _ in sources_of(workspace, self.document_id, names)]
        found = list(filter(self._may_see, found))
        return found if len(found) > 1 else []

    def _may_see(self, layer: str) -> bool:
        if layer == IMPORTED:
            return not self.blind
        return layer == self.annotator or self.setup.shows_others_to(self.annotator)

    def disputes(self, corrections: Corrections) -> list[Dispute]:
        if not corrections.sources:
            return []
        if self._adjudication is None or self._adjudication.sources != corrections.sources:
            self._adjudication = Adjudication(corrections.sources, self.document.text)
        return self._adjudication.open_disputes(corrections)

    def predicted(self) -> Annotation:
        if not self.suggests:
            raise Refusal("The resolver is switched off for this collection, or there is no text.")
        return services.trace(self.document, self.session.settings, self.session.sieves).result

    def start(self, origin: Origin, bare: bool = False, vote: bool = False) -> Edit:
        scheme, gold = self.setup.scheme, self.document.annotation
        if not self.origins().get(origin):
            raise Refusal("That is no longer offered here.")
        if origin is Origin.AGREEMENT:
            return begin(services.workspace(), self.document_id, *self.settling(), vote=vote)
        proposal = self.predicted() if self.suggests else None
        start = Annotation()
        if origin is Origin.RESOLVER:
            start = proposal or start
        elif origin is not Origin.SCRATCH and gold is not None:
            start = scheme.adapt(gold)
        model = self.session.resolver.model.name if proposal else ""
        return Start(origin, start, proposal, bare or origin is Origin.MENTIONS, (), model, scheme)

    def fixing(self, fix: Fix, history: History) -> Remedy | None:
        """A layer that is not started begins from the resolver's output, where the error was."""
        state, text, start = history.corrections, self.document.text, None
        if not history.started:
            if not self.origins()[Origin.RESOLVER]:
                return None
            start = self.start(Origin.RESOLVER)
            state, _ = start.apply(state, text)
        remedy = fix.remedy(state, text, self.advice, self.board().gold(self.document, state))
        if remedy is None or start is None:
            return remedy
        return Remedy(remedy.label, Several((start, remedy.edit)))

    def adopting(self, history: History, advice: Advice) -> list[Edit]:
        """What makes the arguments and entities that are shown the layer's own, if they are not."""
        if history.annotation.layers >= PARTICIPANT_LAYERS:
            return []
        return [AdoptParticipants(advice.arguments, advice.entities)]

    def current_advice(self, history: History) -> Advice:
        """Waits for it, unless what is shown came from advice that is still at hand."""
        if not self.suggests or self.advice.mentions or self.advice_problem:
            return self.advice
        self.refresh_advice(history, idle=True, patience=None)
        return self.advice

    def refresh_advice(self, history: History, idle: bool, patience: float | None = 0) -> bool:
        """Take in finished advice, and ask for more if the person is idle. True if more is due."""
        if not history.started or not self.suggests:
            self.advice, self._advised_with, self._awaited = Advice(), None, None
            return False
        setup = (self.session.settings, self.session.sieves, self.document.genre)

        def is_current() -> bool:
            usable = self.advice.covers(history.annotation) or bool(self.advice_problem)
            return self._advised_with == setup and usable

        first = self._advised_with is None
        if self._awaited is None and (idle or first) and not is_current():
            self._awaited = background.advice(self.document, history.annotation, *setup[:2])
            self._advised_with = setup
        if self._awaited is not None:
            wait([self._awaited], _FIRST_ADVICE_SECONDS if first and patience == 0 else patience)
        if self._awaited is not None and self._awaited.done():
            try:
                self.advice, self.advice_problem = self._awaited.result(), ""
            except Exception as error:  # a user's own condition may raise; editing goes on
                if not isinstance(error, CorefcoreError):
                    logging.getLogger(__name__).exception("the resolver failed")
                self.advice_problem = str(error) or repr(error)
            self._awaited = None
        return self._awaited is not None or not is_current()

    def forget_advice(self) -> None:
        self.numbers, self.advice, self._advised_with, self._awaited = {}, Advice(), None, None

    def resolve_ahead(self) -> None:
        """So that starting on this document, or the next, is instant."""
        workspace, session = services.workspace(), self.session
        for id_ in (neighbour(self.document_id, self.layer, 1), self.document_id):
            if (
                id_
                and self.suggests
                and (id_ not in workspace or not workspace.history(id_, self.layer).started)
            ):
                background.resolve_ahead(services.document(id_), session.settings, session.sieves)


def workload(document_id: str, layer: str) -> list[str]:
    """The document's collection; or the annotator's assigned documents, if it is one."""
    workspace = services.workspace()
    collection = collection_of(workspace, document_id)
    ids = assignments(workspace, collection).get(layer, [])
    return ids if document_id in ids else services.collection_ids(collection)


def neighbour(document_id: str, layer: str, step: int) -> str | None:
    ids = workload(document_id, layer)
    index = ids.index(document_id) + step
    return ids[index] if 0 <= index < len(ids) else None
