"""The browser's requests, as edits. It names mentions, entities and words, never offsets."""

from __future__ import annotations

from msgspec import Struct

from corefcore.core.document import Link, LinkKind, Span
from corefcore.pipeline.trace import DecisionKind
from corefcore.ui.screens.correct.desk import Desk
from corefcore.views.correct.parts import entity_id, span_of
from corefcore.workspace import edits
from corefcore.workspace.adjudication import Finish
from corefcore.workspace.corrections import Origin
from corefcore.workspace.edits import Edit, Refusal, Several
from corefcore.workspace.edits.participants import participants
from corefcore.workspace.fixes import Fix
from corefcore.workspace.history import Action, History
from corefcore.workspace.rerun import rerun
from corefcore.workspace.review import Review


class _Request(Struct, tag_field="op", tag=lambda name: name[0].lower() + name[1:]):
    """In JSON, `op` is the name of the class."""


class Open(_Request):
    pass


class Sync(_Request):
    pass


class OlderHistory(_Request):
    pass


class Turn(_Request):
    """To the previous or the next document."""

    step: int


class Travel(_Request):
    action: Action


class Change(_Request):
    def edit(self, desk: Desk, history: History) -> Edit:
        raise NotImplementedError


class Start(Change):
    origin: Origin
    bare: bool = False
    vote: bool = False

    def edit(self, desk: Desk, history: History) -> Edit:
        desk.forget_advice()
        return desk.start(self.origin, self.bare, self.vote)


class Rerun(Change):
    find_mentions: bool

    def edit(self, desk: Desk, history: History) -> Edit:
        resolving = desk.predicted(), desk.session.resolver, desk.session.sieves, desk.setup.scheme
        return rerun(history.corrections, desk.document, *resolving, self.find_mentions)


class MakeFix(Change):
    fix: str

    def edit(self, desk: Desk, history: History) -> Edit:
        if (fix := Fix.from_query(self.fix)) and (remedy := desk.fixing(fix, history)):
            return remedy.edit
        raise Refusal("That fix is no longer needed.")


class Answer(Change):
    kind: DecisionKind
    mentions: tuple[str, str]
    yes: bool

    def edit(self, desk: Desk, history: History) -> Edit:
        return Review(history.corrections, desk.advice).answer(self.kind, *self.mentions, self.yes)


class Settle(Change):
    key: str
    choice: int

    def edit(self, desk: Desk, history: History) -> Edit:
        for dispute in desk.disputes(history.corrections):
            if dispute.key == self.key and self.choice in range(len(dispute.choices)):
                return dispute.choices[self.choice].edit
        raise Refusal("That choice is no longer open.")


class Join(Change):
    mentions: tuple[str, ...]
    target: str
    whole: bool = False

    def edit(self, desk: Desk, history: History) -> Edit:
        return edits.Join(self.mentions, self.target, self.whole)


class Split(Change):
    mentions: tuple[str, ...]

    def edit(self, desk: Desk, history: History) -> Edit:
        return edits.Split(self.mentions)


class Name(Change):
    mention: str
    text: str
    was: str

    def edit(self, desk: Desk, history: History) -> Edit:
        return edits.NameHopper(self.mention, self.text, self.was)


class Note(Name):
    def edit(self, desk: Desk, history: History) -> Edit:
        return edits.SetNote(self.mention, self.text, self.was)


class Add(Change):
    words: tuple[int, ...]
    subtype: str
    realis: str

    def edit(self, desk: Desk, history: History) -> Edit:
        return edits.AddMention(_span(desk, self.words), self.subtype, self.realis)


class Delete(Change):
    mentions: tuple[str, ...]

    def edit(self, desk: Desk, history: History) -> Edit:
        return edits.DeleteMentions(self.mentions)


class Resize(Change):
    mention: str
    words: tuple[int, ...]

    def edit(self, desk: Desk, history: History) -> Edit:
        return edits.SetSpan(self.mention, _span(desk, self.words))


class Subtype(Change):
    mentions: tuple[str, ...]
    subtype: str

    def edit(self, desk: Desk, history: History) -> Edit:
        return edits.SetSubtype(self.mentions, self.subtype)


class Realis(Change):
    mentions: tuple[str, ...]
    realis: str

    def edit(self, desk: Desk, history: History) -> Edit:
        return edits.SetRealis(self.mentions, self.realis)


class AddLinks(Change):
    kind: LinkKind
    target: str
    mentions: tuple[str, ...]

    def edit(self, desk: Desk, history: History) -> Edit:
        return Several(tuple(edits.AddLink(Link(self.kind, self.target, i)) for i in self.mentions))


class Unlink(Change):
    link: Link

    def edit(self, desk: Desk, history: History) -> Edit:
        return edits.RemoveLink(self.link)


class Reverse(Unlink):
    def edit(self, desk: Desk, history: History) -> Edit:
        return edits.ReverseLink(self.link)


class Done(Change):
    done: bool

    def edit(self, desk: Desk, history: History) -> Edit:
        return Finish() if self.done else edits.MarkDone(False)


class _AboutEntities(Change, kw_only=True):
    """Its places are the `entities`, by id, and then the `words`, if any."""

    entities: tuple[str, ...] = ()
    words: tuple[int, ...] = ()

    def edit(self, desk: Desk, history: History) -> Edit:
        adopting, state = desk.adopting(history, desk.current_advice(history)), history.corrections
        for adoption in adopting:
            state, _ = adoption.apply(state, desk.document.text)
        known = {entity_id(span): span for span in participants(state.annotation)}
        if not known.keys() >= set(self.entities) or not (self.entities or self.words):
            raise Refusal("That entity no longer exists.")
        spans = [known[id_] for id_ in self.entities]
        spans += [_span(desk, self.words)] if self.words else []
        return Several((*adopting, self.on(tuple(spans))))

    def on(self, spans: tuple[Span, ...]) -> Edit:
        raise NotImplementedError


class SetEntity(_AboutEntities):
    type: str

    def on(self, spans: tuple[Span, ...]) -> Edit:
        return edits.SetEntity(spans[0], self.type)


class ResizeEntity(_AboutEntities):
    def on(self, spans: tuple[Span, ...]) -> Edit:
        return edits.ResizeEntity(spans[0], spans[-1])


class DeleteEntity(_AboutEntities):
    def on(self, spans: tuple[Span, ...]) -> Edit:
        return edits.DeleteEntities(spans)


class Chain(_AboutEntities):
    def on(self, spans: tuple[Span, ...]) -> Edit:
        return edits.ChainEntities(spans)


class Unchain(_AboutEntities):
    def on(self, spans: tuple[Span, ...]) -> Edit:
        return edits.UnchainEntities(spans)


class Attach(_AboutEntities):
    mention: str
    role: str

    def on(self, spans: tuple[Span, ...]) -> Edit:
        return edits.AddArgument(self.mention, spans[0], self.role)


class Detach(Attach):
    def on(self, spans: tuple[Span, ...]) -> Edit:
        return edits.RemoveArgument(self.mention, spans[0], self.role)


Request = (
    Open | Sync | OlderHistory | Turn | Travel | Start | Rerun | MakeFix | Answer | Settle | Join
    | Split | Name | Note | Add | Delete | Resize | Subtype | Realis | AddLinks | Unlink | Reverse
    | Done | SetEntity | ResizeEntity | DeleteEntity | Chain | Unchain | Attach | Detach
)  # fmt: skip


def _span(desk: Desk, words: tuple[int, ...]) -> Span:
    if not words or not all(word in range(len(desk.words)) for word in words):
        raise Refusal("Select some words first.")
    return span_of(desk.words, words)
