"""Edits to entity mentions, their chains, and the roles that they play in events.

An entity mention is known by its span, and an argument is the entity mention of the same span.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from corefcore.core.document import Annotation, Argument, Entity, Span, label_key
from corefcore.core.scheme import PARTICIPANT_LAYERS
from corefcore.support.wording import free_name, one_line, some_of
from corefcore.workspace.corrections import Corrections
from corefcore.workspace.edits.base import Outcome, Refusal, plus, quoted, require, words_at


def participants(annotation: Annotation) -> dict[Span, Entity]:
    """The entity mentions in text order, with the arguments that a corpus gave none."""
    arguments = (argument for mention in annotation.mentions for argument in mention.arguments)
    found = {a.span: Entity(a.span, a.entity_type) for a in arguments}
    return dict(sorted((found | {e.span: e for e in annotation.entities}).items()))


@dataclass(frozen=True)
class AdoptParticipants:
    """Make the resolver's arguments and entities, which were only shown, the layer's own."""

    arguments: Mapping[str, tuple[Argument, ...]]
    entities: tuple[Entity, ...]

    def apply(self, before: Corrections, text: str) -> Outcome:
        new = before.annotation
        if "arguments" not in new.layers:
            found = (replace(m, arguments=self.arguments.get(m.id, ())) for m in new.mentions)
            new = replace(new, mentions=tuple(found))
        if "entities" not in new.layers:
            new = replace(new, entities=self.entities)
        new = replace(new, layers=new.layers | PARTICIPANT_LAYERS)
        return replace(before, annotation=new), "Began to edit arguments and entities"


@dataclass(frozen=True)
class SetEntity:
    """Add an entity mention, or change its type."""

    span: Span
    type: str

    def apply(self, before: Corrections, text: str) -> Outcome:
        entities, type_ = participants(before.annotation), one_line(self.type)
        words, old = words_at(self.span, text), entities.get(self.span)
        entities[self.span] = replace(old or Entity(self.span, ""), type=type_)
        after = _with_arguments(before, self.span, lambda a: [replace(a, entity_type=type_)])
        line = f"Made the entity “{words}” {type_}" if old else f"Added the entity “{words}”"
        return _with_entities(after, entities.values()), line


@dataclass(frozen=True)
class ResizeEntity:
    """Its roles and its chain go with it."""

    span: Span
    new: Span

    def apply(self, before: Corrections, text: str) -> Outcome:
        entities, words = _requiring(before, [self.span]), words_at(self.new, text)
        if self.new != self.span and self.new in entities:
            raise Refusal(f"There is already an entity on “{words}”.")
        entities[self.span] = replace(entities[self.span], span=self.new)
        after = _with_arguments(
            before, self.span, lambda a: [Argument(a.role, self.new, words, a.entity_type)]
        )
        line = f"Changed the entity {_named([self.span], text)} to “{words}”"
        return _with_entities(after, entities.values()), line


@dataclass(frozen=True)
class DeleteEntities:
    """They leave every role too."""

    spans: tuple[Span, ...]

    def apply(self, before: Corrections, text: str) -> Outcome:
        entities, after = _requiring(before, self.spans), before
        for span in self.spans:
            after = _with_arguments(after, span, lambda _: [])
        kept = (entity for entity in entities.values() if entity.span not in self.spans)
        return _with_entities(after, kept), f"Deleted the entity {_named(self.spans, text)}"


@dataclass(frozen=True)
class ChainEntities:
    """These refer to one thing, and so does the rest of their chains."""

    spans: tuple[Span, ...]

    def apply(self, before: Corrections, text: str) -> Outcome:
        entities = _requiring(before, self.spans)
        if len(set(self.spans)) < 2:
            raise Refusal("A chain needs two entities.")
        joined = {entities[span].chain for span in self.spans} - {""}
        taken = {entity.chain for entity in entities.values()}
        chain = min(joined, default=free_name(f"C{min(self.spans).start}", taken.__contains__))
        chained = (
            replace(e, chain=chain) if e.span in self.spans or e.chain in joined else e
            for e in entities.values()
        )
        return _with_entities(before, chained), f"Chained {_named(self.spans, text)}"


@dataclass(frozen=True)
class UnchainEntities:
    spans: tuple[Span, ...]

    def apply(self, before: Corrections, text: str) -> Outcome:
        entities = _requiring(before, self.spans).values()
        parted = (replace(e, chain="") if e.span in self.spans else e for e in entities)
        return _with_entities(before, parted), f"Took {_named(self.spans, text)} out of its chain"


@dataclass(frozen=True)
class AddArgument:
    """Words that are no entity yet become one. With `only`, they lose any other role here."""

    mention: str
    span: Span
    role: str
    only: bool = True

    def apply(self, before: Corrections, text: str) -> Outcome:
        old, role, words = before.annotation, one_line(self.role), words_at(self.span, text)
        require(old, [self.mention])
        if not label_key(role):
            raise Refusal("A role needs a name, such as Victim.")
        entities = participants(old)
        entity = entities.setdefault(self.span, Entity(self.span, ""))
        arguments = [
            argument
            for argument in old.by_id[self.mention].arguments
            if argument.span != self.span or not (self.only or argument.role == role)
        ]
        arguments.append(Argument(role, self.span, words, entity.type))
        after = _with_entities(_with_roles(before, self.mention, arguments), entities.values())
        return after, f"Made “{words}” the {role} of {quoted(old, self.mention)}"


@dataclass(frozen=True)
class RemoveArgument:
    """The entity mention stays."""

    mention: str
    span: Span
    role: str

    def apply(self, before: Corrections, text: str) -> Outcome:
        old = before.annotation
        require(old, [self.mention])
        arguments = old.by_id[self.mention].arguments
        kept = [
            a for a in arguments if (a.span, label_key(a.role)) != (self.span, label_key(self.role))
        ]
        after = _with_entities(_with_roles(before, self.mention, kept), participants(old).values())
        what = f"{_named([self.span], text)} as the {self.role} of {quoted(old, self.mention)}"
        return after, f"Removed {what}"


def _requiring(before: Corrections, spans: Iterable[Span]) -> dict[Span, Entity]:
    entities = participants(before.annotation)
    if not entities.keys() >= set(spans):
        raise Refusal("That entity no longer exists.")
    return entities


def _named(spans: Iterable[Span], text: str) -> str:
    return some_of([f"“{span.text(text)}”" for span in spans])


def _with_entities(before: Corrections, entities: Iterable[Entity]) -> Corrections:
    old, ordered = before.annotation, tuple(sorted(entities, key=lambda entity: entity.span))
    return replace(
        before, annotation=replace(old, entities=ordered, layers=old.layers | {"entities"})
    )


def _with_roles(before: Corrections, id_: str, arguments: Iterable[Argument]) -> Corrections:
    old = before.annotation
    mentions = {**old.by_id, id_: replace(old.by_id[id_], arguments=tuple(arguments))}
    new = replace(old, mentions=tuple(mentions.values()), layers=old.layers | {"arguments"})
    return replace(before, annotation=new, pinned=plus(before.pinned, [id_]))


def _with_arguments(
    before: Corrections, span: Span, change: Callable[[Argument], list[Argument]]
) -> Corrections:
    """Change the arguments of this span, in every event."""
    for mention in before.annotation.mentions:
        if any(argument.span == span for argument in mention.arguments):
            changed = (b for a in mention.arguments for b in (change(a) if a.span == span else [a]))
            before = _with_roles(before, mention.id, changed)
    return before
