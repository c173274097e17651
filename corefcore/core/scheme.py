"""What a collection is annotated with: its labels, its layers and its guidelines."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from corefcore.core.document import (
    ALL_LAYERS,
    LINK_LAYER,
    REALIS_VALUES,
    UNTYPED,
    Annotation,
    Layer,
    Mention,
    label_key,
)
from corefcore.support.errors import CorefcoreError

PARTICIPANT_LAYERS: frozenset[Layer] = frozenset({"arguments", "entities"})
EVENT_LAYERS = ALL_LAYERS - PARTICIPANT_LAYERS


class SchemeError(CorefcoreError):
    """`value` is the text at fault, by which a reader finds its line."""

    def __init__(self, message: str, value: str) -> None:
        super().__init__(message)
        self.value = value


@dataclass(frozen=True)
class EventType:
    """`aliases` are labels that mean this type: the resolver's subtypes, and its former names."""

    name: str
    description: str = ""
    examples: tuple[str, ...] = ()
    key: str = ""
    colour: str = ""
    roles: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.key and not re.fullmatch(r"\w", self.key):
            message = f"the key of {self.name} must be one letter or digit, not “{self.key}”"
            raise SchemeError(message, self.key)
        if self.colour and not re.fullmatch(r"#[0-9a-fA-F]{6}", self.colour):
            message = f"the colour of {self.name} must look like #1f77b4, not “{self.colour}”"
            raise SchemeError(message, self.colour)
        _require_distinct(self.roles, f"role of {self.name}")


@dataclass(frozen=True)
class Scheme:
    """Without `suggest_unmapped`, the resolver's mentions of other types are not proposed."""

    name: str = ""
    types: tuple[EventType, ...] = ()
    entity_types: tuple[str, ...] = ()
    realis: tuple[str, ...] = REALIS_VALUES
    layers: frozenset[Layer] = EVENT_LAYERS
    guidelines: str = ""
    suggest_unmapped: bool = True

    def __post_init__(self) -> None:
        _require_distinct((n for t in self.types for n in (t.name, *t.aliases)), "event type")
        _require_distinct((t.key for t in self.types if t.key), "key")
        _require_distinct(self.entity_types, "entity type")
        _require_distinct(self.realis, "realis value")
        object.__setattr__(self, "layers", self.layers | {"mentions"})

    @cached_property
    def _by_name(self) -> Mapping[str, EventType]:
        return {label_key(type_.name): type_ for type_ in self.types}

    @cached_property
    def _by_alias(self) -> Mapping[str, str]:
        return {label_key(alias): type_.name for type_ in self.types for alias in type_.aliases}

    def type_named(self, label: str) -> EventType | None:
        return self._by_name.get(label_key(label))

    def name_for(self, label: str) -> str:
        return self._by_alias.get(label_key(label), label)

    def adapt(self, annotation: Annotation) -> Annotation:
        """With each alias replaced by its type's name. Other labels stay."""
        return relabelled(annotation, self._by_alias)

    def proposal(self, predicted: Annotation) -> Annotation:
        """The resolver's output in this scheme's labels, with only the layers in use."""
        found, layers = self.adapt(predicted), self.layers
        if not self.suggest_unmapped:
            found = found.keeping(m.id for m in found.mentions if self.type_named(m.subtype))
        mentions = tuple(
            replace(
                mention,
                subtype=mention.subtype if "types" in layers else UNTYPED,
                realis=mention.realis if "realis" in layers else "",
                arguments=mention.arguments if "arguments" in layers else (),
            )
            for mention in found.mentions
        )
        return replace(
            found,
            mentions=mentions,
            hoppers=found.hoppers if "hoppers" in layers else (),
            links=tuple(link for link in found.links if LINK_LAYER[link.kind] in layers),
            entities=found.entities if "entities" in layers else (),
            layers=found.layers & layers,
        )

    def strays(self, subtype: str, realis: str, roles: Iterable[str]) -> list[str]:
        """Those of a mention's labels that are not in the scheme."""
        type_ = self.type_named(subtype)
        found = [subtype] if type_ is None and "types" in self.layers else []
        if realis and "realis" in self.layers and not _among(realis, self.realis):
            found.append(realis)
        if type_ and "arguments" in self.layers:
            found += [role for role in roles if not _among(role, type_.roles)]
        return found

    def strays_of(self, mention: Mention) -> list[str]:
        return self.strays(mention.subtype, mention.realis, (a.role for a in mention.arguments))

    def is_stray_entity(self, entity_type: str) -> bool:
        return bool(entity_type) and not _among(entity_type, self.entity_types)


def relabelled(annotation: Annotation, names: Mapping[str, str]) -> Annotation:
    """`names` gives new subtypes, by the `label_key` of the old."""
    if not names:
        return annotation
    mentions = tuple(
        replace(m, subtype=names[key]) if (key := label_key(m.subtype)) in names else m
        for m in annotation.mentions
    )
    return replace(annotation, mentions=mentions)


def _among(label: str, labels: Iterable[str]) -> bool:
    return label_key(label) in map(label_key, labels)


def _require_distinct(labels: Iterable[str], what: str) -> None:
    """Labels are compared without case or punctuation, here as in scoring."""
    seen: dict[str, str] = {}
    for label in labels:
        key = label_key(label)
        if not key:
            raise SchemeError(f"each {what} needs a letter or digit, and “{label}” has none", label)
        if key in seen:
            also = "" if seen[key] == label else f" (also as “{seen[key]}”)"
            raise SchemeError(f"the {what} “{label}” is there twice{also}", label)
        seen[key] = label
