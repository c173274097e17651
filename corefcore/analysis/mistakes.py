"""What an error is, and the causes it can have."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, StrEnum
from functools import cached_property
from typing import NamedTuple

from corefcore.core.document import UNTYPED, LinkKind, Mention


class Kind(StrEnum):
    MISSED_TRIGGER = "missed trigger"
    SPURIOUS_TRIGGER = "spurious trigger"
    MISTYPED_TRIGGER = "mistyped trigger"
    MISPLACED_TRIGGER = "misplaced trigger"
    WRONG_REALIS = "wrong realis"
    WRONG_LINK = "wrong link"
    MISSED_LINK = "missed link"
    SPURIOUS_PARENT = "spurious hierarchy link"
    REVERSED_PARENT = "reversed hierarchy link"
    MISSED_PARENT = "missed hierarchy link"


class Cause(Enum):
    """Every error has one. A link that fails through a bad trigger has that trigger's cause."""

    MISSED = "Trigger missed", "Gold has a trigger here and the system has none."
    SPURIOUS = "Spurious trigger", "The system has a trigger here and gold has none."
    EXTRA_TAG = "Extra tag on a trigger", "The system has more mentions on these words than gold."
    SUBTYPE = "Wrong subtype", "The trigger was found, but under another subtype than gold's."
    SPAN = "Wrong trigger span", "The trigger overlaps gold's; coreference needs the same span."
    REALIS = "Wrong realis", "The trigger is right and its realis is not. AVG ignores realis."
    SAME_LEMMA = (
        "Same lemma, different events",
        "Linked, with the same word for two events. Lu and Ng's main source of precision errors.",
    )
    PART = (
        "Merged with its own part",
        "Linked as one event, where gold makes one a subevent or member of the other.",
    )
    OTHER_WORDS = "Different words, different events", "Linked, though the triggers differ too."
    SPLIT_LEMMA = "Same lemma, left apart", "Not linked, though it is one event and one word."
    SPLIT_SUBTYPES = (
        "Same event, different subtypes",
        "The system gave the mentions different subtypes, and no sieve links those.",
    )
    RELATED = (
        "Related words, left apart",
        "Not linked, though the triggers share a word, a word family or a frequent WordNet sense.",
    )
    SHARED_ARGUMENT = (
        "Shared argument, left apart",
        "Not linked. The triggers are unrelated, but the mentions have an argument in common.",
    )
    LITTLE_IN_COMMON = (
        "Same event, little in common",
        "Not linked: unrelated triggers and no common argument. "
        "Lu and Ng's main source of recall errors.",
    )
    LINK_MISSED = "Parent missed", "Gold has a parent for this event that the system lacks."
    LINK_SPURIOUS = "Spurious parent", "The system gives this event a parent that gold does not."
    WRONG_PARENT = "Wrong parent", "Both sides give this event a parent, but not the same one."
    TOO_HIGH = (
        "Ancestor taken for the parent",
        "The system's link holds in gold only through other events, and only direct links count.",
    )
    LINK_REVERSED = "Parent and child reversed", "Gold has this link the other way round."

    def __init__(self, title: str, description: str) -> None:
        self.title, self.description = title, description


@dataclass(frozen=True, slots=True, eq=False)
class End:
    """A mention as either side has it. The two may differ in subtype or span."""

    mention: Mention  # the system's, else gold's
    system: Mention | None
    gold: Mention | None
    lemma: str
    sentence: int | None
    fault: Cause | None


Pair = tuple[End, End]


class Why(NamedTuple):
    """`sieve` made a wrong link, or came closest to a missed one, which `condition` blocked.

    `step` is where the trace shows it best; None is the end. `brief` shortens a long `detail`.
    """

    detail: str
    sieve: str = ""
    condition: str = ""
    step: int | None = None
    brief: str = ""


@dataclass(frozen=True, eq=False)
class Error:
    """One row of the analysis. `ends` are in text order; in a hierarchy, parent then child.

    A missed link is explained by replaying every sieve, so that waits until someone asks.
    """

    document_id: str
    genre: str
    kind: Kind
    cause: Cause
    ends: tuple[End, ...]
    explanation: Why | Callable[[], Why]
    link_kind: LinkKind | None = None

    @cached_property
    def why(self) -> Why:
        return self.explanation if isinstance(self.explanation, Why) else self.explanation()

    @property
    def subtype(self) -> str:
        """Gold's where it has one, since that is what should have been found."""
        end = self.ends[-1]
        labels = [mention.subtype for mention in (end.gold, end.system) if mention]
        return next((label for label in labels if label != UNTYPED), UNTYPED)

    @property
    def triggers(self) -> str:
        lemmas = [end.lemma for end in self.ends]
        return " → ".join(lemmas) if self.link_kind else " – ".join(sorted(lemmas))

    @property
    def distance(self) -> int | None:
        """In sentences."""
        first, last = self.ends[0].sentence, self.ends[-1].sentence
        return None if len(self.ends) == 1 or first is None or last is None else abs(last - first)
