"""From mentions to the events that conditions look at: realis, arguments and entity chains."""

from dataclasses import replace

from corefcore.core.document import Annotation
from corefcore.language.chains import Chains
from corefcore.language.events import Event, events_of
from corefcore.language.parse import Parse
from corefcore.providers.manifest import Component
from corefcore.providers.model import DESCRIBERS, Model


def describe(model: Model, parse: Parse, annotation: Annotation, keep: bool = False) -> Annotation:
    """With `keep`, the annotation's own arguments and entities stand, where it has such layers."""
    own = {Component.ARGUMENTS: "arguments", Component.ENTITIES: "entities"} if keep else {}
    predicted = [c for c in DESCRIBERS if own.get(c) not in annotation.layers]
    if Component.ENTITIES in predicted:
        annotation = replace(annotation, entities=())
    return model.annotate(parse, annotation, predicted)


def chained(parse: Parse, annotation: Annotation) -> tuple[Annotation, tuple[Event, ...]]:
    """Rules give a chain to each entity that has none."""
    heads = [parse.head_in(entity.span) for entity in annotation.entities]
    found = list(zip(heads, annotation.entities, strict=True))
    chains = Chains(parse, {head: entity for head, entity in found if head})
    entities = tuple(replace(e, chain=chains.name(head)) if head else e for head, e in found)
    return replace(annotation, entities=entities), events_of(parse, annotation, chains)
