"""A link that a rule found."""

from dataclasses import dataclass

from corefcore.core.document import LinkKind
from corefcore.language.events import Event


@dataclass(frozen=True, slots=True)
class Cue:
    kind: LinkKind
    parent: Event
    child: Event
    rule: str
    evidence: str
