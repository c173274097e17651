"""A model's event subtypes, and how other corpora's labels map onto them."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from corefcore.core.document import UNTYPED, Annotation, Mention, label_key
from corefcore.core.labels import RICH_ERE_SUBTYPES
from corefcore.support.locations import MODELS


@dataclass(frozen=True)
class Ontology:
    """`roles` renames a role, or `Subtype/Role` for one subtype; an empty name drops it."""

    subtypes: tuple[str, ...]
    aliases: Mapping[str, str] = field(default_factory=dict)
    roles: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def _by_key(self) -> dict[str, str]:
        names = {**{subtype: subtype for subtype in self.subtypes}, **self.aliases}
        return {label_key(label): subtype for label, subtype in names.items()}

    def subtype_for(self, label: str) -> str | None:
        parts = label.split(".")
        keys = (label_key("".join(parts[:size])) for size in range(len(parts), 0, -1))
        return next((self._by_key[key] for key in keys if key in self._by_key), None)

    def adapt(self, annotation: Annotation) -> Annotation:
        """Rename what maps onto this ontology.

        KAIROS, known by its three-part labels, is wider than Rich ERE: its other events become
        `Other.Event`. Any other corpus keeps the labels that do not map.
        """
        labels = {mention.subtype for mention in annotation.mentions}
        mapped = {label: self.subtype_for(label) for label in labels}
        wider = bool(self.aliases) and all(label.count(".") == 2 for label in labels)
        mentions = tuple(
            self._adapted(m, mapped[m.subtype] or (UNTYPED if wider else m.subtype))
            for m in annotation.mentions
        )
        return replace(annotation, mentions=mentions)

    def _adapted(self, mention: Mention, subtype: str) -> Mention:
        if label_key(subtype) == label_key(mention.subtype):
            return replace(mention, subtype=subtype)
        renamed = (
            replace(a, role=self.roles.get(f"{subtype}/{a.role}", self.roles.get(a.role, a.role)))
            for a in mention.arguments
        )
        return replace(mention, subtype=subtype, arguments=tuple(a for a in renamed if a.role))


@cache
def rich_ere() -> Ontology:
    table = tomllib.loads((MODELS / "events" / "ontology.toml").read_text(encoding="utf-8"))
    return Ontology(tuple(RICH_ERE_SUBTYPES.values()), table["aliases"], table["roles"])
