"""The 22 features of the paper's mention-pair model (4.3)."""

from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from sys import intern
from typing import NamedTuple

from corefcore.language.events import Event
from corefcore.providers.classic.known_pairs import KnownPairs, pair_key
from corefcore.providers.classic.triggers import event_type

Inputs = frozenset[str]  # each value is a category, and the SVM sees `name=value` as one input
Features = tuple[Inputs, Inputs, str]  # of the mentions' kinds, their matches, and their triggers

_OVERLAPS = ("same trigger", "same lemma", "same synset",
             "argument head", "argument chain", "argument modifiers")  # fmt: skip


class Kind(NamedTuple):
    """What many mentions have in common."""

    type: str
    subtype: str
    tag: str
    roles: frozenset[str]


class Side:
    """What the features compare of one mention, worked out once for all its pairs.

    Each of its `marks` starts with the feature that holds when another mention has it too.
    """

    def __init__(self, event: Event) -> None:
        self.event, self.text = event, event.text.lower()
        self.sentence, self.is_noun = event.sentence_index, event.is_noun
        roles = frozenset(filler.argument.role for filler in event.fillers)
        self.kind = Kind(
            event_type(event.mention.subtype), event.subtype_key, event.head.xpos, roles
        )
        self.marks: set[tuple[object, ...]] = {
            ("same trigger", self.text),
            *(("same lemma", lemma) for lemma in event.lemmas),
            *(("same synset", synset) for synset in event.synsets),
            *(("same synset", "hypernym", synset) for synset in event.hypernyms),
        }
        for filler in event.fillers:
            role = filler.argument.role
            self.marks.add(("argument head", role, filler.head.lemma))
            self.marks.add(("argument chain", role, filler.chain))
            self.marks.update(("argument modifiers", role, word) for word in filler.modifiers)


def pair_features(one: Side, two: Side, known: KnownPairs) -> Features:
    first, second, shared = one.event, two.event, one.marks & two.marks
    matches = _matches(
        frozenset([mark[0] for mark in shared]) if shared else (),
        _as_nouns(first, second) if one.is_noun and two.is_noun else (None, None, None),
        (two.sentence - one.sentence).bit_length(),
        known.linked.get(pair_key(first, second), 0) > 0,
    )
    return _kinds(one.kind, two.kind), matches, f"triggers={one.text} {two.text}"


def binary_inputs(features: Features) -> list[str]:
    kinds, matches, triggers = features
    return [*kinds, *matches, triggers]


def _as_nouns(first: Event, second: Event) -> tuple[bool, bool, bool]:
    same_number = first.head.is_plural == second.head.is_plural
    return same_number, first.modifiers == second.modifiers, first.chain is second.chain


@cache
def _matches(
    overlaps: Collection[object], as_nouns: tuple[bool | None, ...], distance: int, is_known: bool
) -> Inputs:
    return _inputs(
        {name: name in overlaps for name in _OVERLAPS}
        | dict(zip(("same number", "same modifiers", "same chain"), as_nouns, strict=True))
        | {"sentence distance": min(distance, 5), "known pair": is_known}
    )


@lru_cache(maxsize=2**13)
def _kinds(one: Kind, two: Kind) -> Inputs:
    ours, theirs = sorted(one.roles - two.roles), sorted(two.roles - one.roles)
    return _inputs(
        {
            "same type": one.type == two.type,
            "same subtype": one.subtype == two.subtype,
            "types": f"{one.type} {two.type}",
            "subtypes": f"{one.subtype} {two.subtype}",
            "tags": f"{one.tag} {two.tag}",
            "same role": not one.roles.isdisjoint(two.roles),
            "roles only in first": " ".join(ours),
            "count only in first": len(ours),
            "roles only in second": " ".join(theirs),
            "count only in second": len(theirs),
        }
    )


def _inputs(features: Mapping[str, object]) -> Inputs:
    return frozenset([intern(f"{name}={value}") for name, value in features.items()])
