"""One tab's work on one layer: requests in, edits out. It holds nothing that could be lost."""

import logging
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from functools import cached_property

from corefcore.core.document import Annotation, Document
from corefcore.core.scheme import Scheme
from corefcore.support.errors import CorefcoreError
from corefcore.ui.runtime import background, services
from corefcore.ui.runtime.progress import progress_bar
from corefcore.ui.runtime.session import Session
from corefcore.ui.screens.correct.requests import Request, plain_edit
from corefcore.views.text import Json
from corefcore.workspace.adjudication import Adjudication, Choice, Dispute, begin, sources_of
from corefcore.workspace.corrections import Origin
from corefcore.workspace.edits import Edit, Refusal, Remedy, Start
from corefcore.workspace.history import History
from corefcore.workspace.log import StaleEdit
from corefcore.workspace.rerun import rerun
from corefcore.workspace.review import Advice, Review

HISTORY_PAGE = 40
_FIRST_ADVICE_SECONDS = 1.5


@dataclass
class Desk:
    """`reply` answers the last request; `numbers` keep each hopper's colour across edits."""

    session: Session
    document_id: str
    annotator: str
    reply: Json = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)
    history_length: int = HISTORY_PAGE
    advice: Advice = field(default_factory=Advice)
    advice_problem: str = ""
    _advised_with: object = None
    _awaited: Future[Advice] | None = None
    _remedies: tuple[Remedy, ...] = ()
    _adjudication: Adjudication | None = None

    @property
    def document(self) -> Document:
        return self.session.document

    @cached_property
    def settling(self) -> tuple[str, ...]:
        workspace = services.workspace()
        last = workspace.last_edited(self.annotator)
        if last is None or self.document_id not in workspace:
            return ()
        names = tuple(n for n, _ in workspace.history(last, self.annotator).corrections.sources)
        return names if len(sources_of(workspace, self.document_id, names)) > 1 else ()

    def history(self) -> History:
        """A sample that nobody has corrected is not in the workspace yet."""
        workspace = services.workspace()
        if self.document_id not in workspace:
            return History()
        return workspace.history(self.document_id, self.annotator)

    def handle(self, request: Request) -> None:
        """A request may arrive twice, as after a lost connection; it is applied once."""
        if request["id"] == self.reply.get("id"):
            return
        reply: Json = {"id": request["id"]}
        try:
            if request["op"] == "history":
                self.history_length *= 10
            elif request["op"] != "sync":
                reply |= self._edit(request)
        except Refusal as refusal:
            self._remedies = refusal.remedies
            labels = [remedy.label for remedy in refusal.remedies]
            reply |= {"problem": "refused", "message": str(refusal), "remedies": labels}
        except StaleEdit:
            reply |= {"problem": "stale"}
        except CorefcoreError as error:
            reply |= {"problem": "failed", "message": str(error)}
        self.reply = reply

    def disputes(self, history: History) -> list[Dispute]:
        sources = history.corrections.sources
        if not sources:
            return []
        if self._adjudication is None or self._adjudication.sources != sources:
            self._adjudication = Adjudication(sources)
        return self._adjudication.open_disputes(history.corrections)

    def refresh_advice(self, history: History, idle: bool) -> bool:
        """Take in finished advice, and ask for more if the person is idle. True if more is due."""
        setup = (self.session.settings, self.session.sieves, self.document.genre)
        if not history.started or not self.document.text:
            return False
        current = self._advised_with == setup and (
            self.advice.covers(history.annotation) or bool(self.advice_problem)
        )
        first = self._advised_with is None
        if not current and (idle or first) and not (self._awaited and self._advised_with == setup):
            self._awaited = background.advice(self.document, history.annotation, *setup[:2])
            self._advised_with = setup
            wait([self._awaited], _FIRST_ADVICE_SECONDS if first else 0)
        if self._awaited is not None and self._awaited.done():
            try:
                self.advice, self.advice_problem = self._awaited.result(), ""
            except Exception as error:  # a user's own condition may raise; editing goes on
                if not isinstance(error, CorefcoreError):
                    logging.getLogger(__name__).exception("the resolver failed")
                self.advice_problem = str(error) or repr(error)
            self._awaited = None
            current = self.advice.covers(history.annotation) or bool(self.advice_problem)
        return not current or self._awaited is not None

    def _edit(self, request: Request) -> Json:
        workspace, before = services.workspace(), self.history()
        layer, guard = (self.document_id, self.annotator), (request["seen"], request["id"])
        if any(entry.request == request["id"] for entry in before.entries):
            return {"message": before.entries[-1].summary}
        if request["seen"] != before.revision:
            raise StaleEdit
        services.store(self.document_id)
        if request["op"] in ("undo", "redo"):
            after = workspace.step(*layer, request["op"], *guard)
        else:
            after = workspace.apply(*layer, self._decode(request, before), *guard)
        if after.revision == before.revision:
            nothing = {"undo": "Nothing to undo.", "redo": "Nothing to redo."}
            return {"message": nothing.get(request["op"], "That changes nothing.")}
        added = [id_ for id_ in after.annotation.by_id if id_ not in before.annotation.by_id]
        return {"message": after.entries[-1].summary, "added": added if len(added) == 1 else []}

    def _decode(self, request: Request, history: History) -> Edit:
        match request["op"]:
            case "start":
                return self._start(request["origin"], request.get("bare", False))
            case "rerun":
                return self._rerun(history)
            case "answer":
                review = Review(history.corrections, self.advice)
                mention, antecedent = request["mentions"]
                return review.answer(request["kind"], mention, antecedent, request["yes"])
            case "settle" | "remedy":
                choices: tuple[Remedy | Choice, ...] = self._remedies
                if request["op"] == "settle":
                    disputes = (d for d in self.disputes(history) if d.key == request["key"])
                    choices = next((dispute.choices for dispute in disputes), ())
                if request["choice"] >= len(choices):
                    raise Refusal("That choice is no longer open.")
                return choices[request["choice"]].edit
        return plain_edit(request, self.document.text)

    def _start(self, origin: str, bare: bool) -> Edit:
        document = self.document
        self.numbers, self.advice, self._advised_with = {}, Advice(), None
        if origin == "agreement":
            return begin(services.workspace(), document.id, *self.settling)
        proposal = self.session.trace().result if document.text else None
        if origin == "resolver" and proposal is not None:
            return Start(Origin.RESOLVER, proposal, proposal, bare)
        if origin == "imported" and document.annotation is not None:
            return Start(
                Origin.MENTIONS if bare else Origin.IMPORTED, document.annotation, proposal, bare
            )
        return Start(Origin.SCRATCH, Annotation(), proposal)

    def _rerun(self, history: History) -> Edit:
        session = self.session
        proposal = session.trace().result
        with progress_bar("Running the resolver under your corrections…"):
            return rerun(
                history.corrections,
                self.document,
                proposal,
                session.resolver,
                session.sieves,
                Scheme(),
            )
