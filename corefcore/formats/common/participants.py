"""Entities for the formats in which every argument has to point at one."""

from corefcore.core.document import Annotation, Entity


def participants(annotation: Annotation) -> list[Entity]:
    """The annotation's entities, and a new one for each argument that is none of them."""
    known = {(entity.span, entity.type) for entity in annotation.entities}
    added = {
        Entity(argument.span, argument.entity_type): None
        for mention in annotation.mentions
        for argument in mention.arguments
        if (argument.span, argument.entity_type) not in known
    }
    return [*annotation.entities, *added]
