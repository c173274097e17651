"""How often trigger pairs coreferred in the training data."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from corefcore.language.events import Event

_PRIOR_WEIGHT = 3  # imagined sightings at the overall rate, so that one real one proves little


@dataclass(frozen=True)
class KnownPairs:
    """Counts by key: a lemma pair, one side's head lemma, a subtype, or "" for all pairs."""

    linked: Counter[str] = field(default_factory=Counter)
    seen: Counter[str] = field(default_factory=Counter)

    @classmethod
    def count(cls, pairs: Iterable[tuple[Event, Event, bool]]) -> KnownPairs:
        counts = cls()
        for first, second, corefer in pairs:
            keys = ["", pair_key(first, second), subtype_key(first)]
            keys += [head_key(first, second), head_key(second, first)]
            counts.seen.update(keys)
            counts.linked.update(keys if corefer else ())
        return counts

    def __add__(self, other: KnownPairs) -> KnownPairs:
        return KnownPairs(self.linked + other.linked, self.seen + other.seen)

    def rate(self, key: str) -> float:
        overall = self.linked[""] / max(self.seen[""], 1)
        return (self.linked[key] + _PRIOR_WEIGHT * overall) / (self.seen[key] + _PRIOR_WEIGHT)

    def to_json(self) -> dict[str, list[int]]:
        return {key: [self.linked[key], seen] for key, seen in sorted(self.seen.items())}

    @classmethod
    def from_json(cls, table: dict[str, list[int]]) -> KnownPairs:
        linked = Counter({key: counts[0] for key, counts in table.items() if counts[0]})
        return cls(linked, Counter({key: counts[1] for key, counts in table.items()}))

    def pruned(self) -> KnownPairs:
        """Without the mass of pairs that were seen once or twice and never coreferred."""
        seen = {key: n for key, n in self.seen.items() if n > 2 or self.linked[key]}
        return KnownPairs(self.linked, Counter(seen))


def pair_key(first: Event, second: Event) -> str:
    one, two = first.lemma, second.lemma
    return f"{one}|{two}" if one < two else f"{two}|{one}"


def head_key(event: Event, other: Event) -> str:
    """A word's readiness to corefer with itself (=) differs from that with other words (~)."""
    return ("~" if event.stems.isdisjoint(other.stems) else "=") + event.head.lemma


def subtype_key(event: Event) -> str:
    return f"#{event.subtype_key}"
