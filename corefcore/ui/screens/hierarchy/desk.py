"""The Hierarchy screen's requests, as edits of the annotator's layer."""

from dataclasses import dataclass

from msgspec import Struct

from corefcore.core.document import Link
from corefcore.support.errors import CorefcoreError
from corefcore.ui.runtime import services
from corefcore.ui.runtime.session import Session
from corefcore.workspace import edits
from corefcore.workspace.corrections import Origin
from corefcore.workspace.history import Action, History
from corefcore.workspace.samples import store_sample


class Change(Struct, tag=True):
    """To add a link that is there already is to accept it."""

    remove: list[Link]
    add: list[Link]


class Reverse(Struct, tag=True):
    link: Link


class Travel(Struct, tag=True):
    action: Action


class Remedy(Struct, tag=True):
    choice: int


class Envelope(Struct):
    """`seen` is the revision of `layer`, a document and an annotator, that the person acted on."""

    id: str
    seen: int
    layer: tuple[str, str]
    request: Change | Reverse | Travel | Remedy


class Reply(Struct):
    """With a `message`, the edit was not made."""

    id: str
    message: str = ""
    remedies: list[str] = []


@dataclass
class Desk:
    session: Session
    reply: Reply | None = None
    _remedies: tuple[edits.Remedy, ...] = ()

    @property
    def layer(self) -> tuple[str, str]:
        return self.session.document_id, self.session.annotator

    def history(self) -> History:
        workspace = services.workspace()
        return workspace.history(*self.layer) if self.layer[0] in workspace else History()

    def handle(self, envelope: Envelope) -> None:
        try:
            self._apply(envelope)
        except CorefcoreError as error:
            self._remedies = error.remedies if isinstance(error, edits.Refusal) else ()
            self.reply = Reply(envelope.id, str(error), [each.label for each in self._remedies])
        else:
            self.reply = Reply(envelope.id)

    def _apply(self, envelope: Envelope) -> None:
        if envelope.layer != self.layer:
            raise edits.Refusal("The screen had already turned to another document or annotator.")
        workspace, guard = services.workspace(), (envelope.seen, envelope.id)
        store_sample(workspace, self.layer[0])
        edit: edits.Edit
        match envelope.request:
            case Travel(action):
                workspace.step(*self.layer, action, *guard)
                return
            case Remedy(choice):
                if choice >= len(self._remedies):
                    raise edits.Refusal("That choice is no longer open.")
                workspace.apply(*self.layer, self._remedies[choice].edit, *guard)
                return
            case Reverse(link):
                edit = edits.ReverseLink(link)
            case Change(remove, add):
                edit = edits.Several((*map(edits.RemoveLink, remove), *map(edits.AddLink, add)))
        if not self.history().started:  # the first edit starts a layer from the resolver's output
            found, model = self.session.trace().result, self.session.resolver.model.name
            scheme = self.session.setup.scheme
            start = edits.Start(Origin.RESOLVER, found, found, model=model, scheme=scheme)
            edit = edits.Several((start, edit))
        workspace.apply(*self.layer, edit, *guard)
