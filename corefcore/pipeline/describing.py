"""From a parse to the events that conditions look at: mentions, arguments and entity chains."""

from dataclasses import replace
from typing import NamedTuple

from corefcore.core.document import UNTYPED, Annotation
from corefcore.core.timing import Calendar
from corefcore.language.chains import Chains
from corefcore.language.events import Event, events_of
from corefcore.language.parse import Parse
from corefcore.pipeline.reconciling import reconcile
from corefcore.pipeline.trace import Relabelling
from corefcore.providers.manifest import Component
from corefcore.providers.model import DESCRIBERS, FINDERS, Model
from corefcore.providers.protocols import Labeller
from corefcore.providers.triggers import mentions_of, triggers_of


class Found(NamedTuple):
    annotation: Annotation
    relabellings: tuple[Relabelling, ...] = ()


def find_events(model: Model, parse: Parse, typed_only: bool = False) -> Found:
    found = model.annotate(parse, Annotation(), FINDERS[:-1])
    changes: tuple[Relabelling, ...] = ()
    if isinstance(labeller := model.part(Component.TRIGGERS), Labeller):
        found, changes = reconcile(parse, found, labeller, model.links)
    # What people's corrections taught has the last word.
    fixed = triggers_of(parse, model.annotate(parse, found, FINDERS[-1:]))
    final = mentions_of(parse, (t for t in fixed if not typed_only or t.subtype != UNTYPED))
    place = {(mention.span, mention.subtype): mention.id for mention in final.mentions}
    ids = {m.id: place[key] for m in found.mentions if (key := (m.span, m.subtype)) in place}
    changes = tuple(
        replace(change, mention=ids[change.mention], witness=ids[change.witness])
        for change in changes
        if change.mention in ids and change.witness in ids
    )
    return Found(describe(model, parse, final), changes)


def describe(model: Model, parse: Parse, annotation: Annotation, keep: bool = False) -> Annotation:
    """With `keep`, the annotation's own arguments and entities stand, where it has such layers."""
    own = {Component.ARGUMENTS: "arguments", Component.ENTITIES: "entities"} if keep else {}
    predicted = [c for c in DESCRIBERS if own.get(c) not in annotation.layers]
    if Component.ENTITIES in predicted:
        annotation = replace(annotation, entities=())
    return model.annotate(parse, annotation, predicted)


def chained(
    parse: Parse, annotation: Annotation, calendar: Calendar | None = None
) -> tuple[Annotation, tuple[Event, ...]]:
    """Rules give a chain to each entity that has none."""
    heads = [parse.head_in(entity.span) for entity in annotation.entities]
    found = list(zip(heads, annotation.entities, strict=True))
    chains = Chains(parse, {head: entity for head, entity in found if head})
    entities = tuple(replace(e, chain=chains.name(head)) if head else e for head, e in found)
    return replace(annotation, entities=entities), events_of(parse, annotation, chains, calendar)
