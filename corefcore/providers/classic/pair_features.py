"""The 22 features of the paper's mention-pair model (4.3)."""

from functools import lru_cache
from typing import NamedTuple

from corefcore.language.events import Event
from corefcore.providers.classic.known_pairs import KnownPairs, pair_key
from corefcore.providers.classic.triggers import event_type


class Side:
    """What the features compare of one mention, worked out once for all its pairs."""

    def __init__(self, event: Event) -> None:
        self.event, self.text = event, event.text.lower()
        self.type, self.subtype = event_type(event.mention.subtype), event.subtype_key
        self.tag, self.sentence, self.is_noun = event.head.xpos, event.sentence_index, event.is_noun
        self.lemmas, self.synsets, self.hypernyms = event.lemmas, event.synsets, event.hypernyms
        fillers = [(filler.argument.role, filler) for filler in event.fillers]
        self.roles = frozenset(role for role, _ in fillers)
        self.heads = {(role, filler.head.lemma) for role, filler in fillers}
        self.chains = {(role, filler.chain) for role, filler in fillers}
        self.modifiers = {(role, word) for role, filler in fillers for word in filler.modifiers}


class Features(NamedTuple):
    """Each value is a category. `triggers` has far more values than the rest, and stays last."""

    same_type: bool
    same_subtype: bool
    types: str
    subtypes: str
    same_trigger: bool
    same_lemma: bool
    same_synset: bool
    tags: str
    same_number: bool | None
    same_modifiers: bool | None
    same_chain: bool | None
    sentence_distance: int
    known_pair: bool
    same_role: bool
    argument_head: bool
    argument_chain: bool
    argument_modifiers: bool
    roles_only_in_first: str
    count_only_in_first: int
    roles_only_in_second: str
    count_only_in_second: int
    triggers: str


_NAMES = [name.replace("_", " ") for name in Features._fields]


def pair_features(one: Side, two: Side, known: KnownPairs) -> Features:
    first, second, nouns = one.event, two.event, one.is_noun and two.is_noun
    ours, our_count, theirs, their_count = _unshared(one.roles, two.roles)
    return Features(
        same_type=one.type == two.type,
        same_subtype=one.subtype == two.subtype,
        types=f"{one.type} {two.type}",
        subtypes=f"{one.subtype} {two.subtype}",
        same_trigger=one.text == two.text,
        same_lemma=not one.lemmas.isdisjoint(two.lemmas),
        same_synset=bool(one.synsets & two.synsets or one.hypernyms & two.hypernyms),
        tags=f"{one.tag} {two.tag}",
        same_number=first.head.is_plural == second.head.is_plural if nouns else None,
        same_modifiers=first.modifiers == second.modifiers if nouns else None,
        same_chain=first.chain is second.chain if nouns else None,
        sentence_distance=min((two.sentence - one.sentence).bit_length(), 5),
        known_pair=known.linked.get(pair_key(first, second), 0) > 0,
        same_role=not one.roles.isdisjoint(two.roles),
        argument_head=not one.heads.isdisjoint(two.heads),
        argument_chain=not one.chains.isdisjoint(two.chains),
        argument_modifiers=not one.modifiers.isdisjoint(two.modifiers),
        roles_only_in_first=ours,
        count_only_in_first=our_count,
        roles_only_in_second=theirs,
        count_only_in_second=their_count,
        triggers=f"{one.text} {two.text}",
    )


def binary_inputs(values: tuple[object, ...]) -> list[str]:
    """The SVM sees each `name=value` as one input. The values may stop short of the last."""
    return [f"{name}={value}" for name, value in zip(_NAMES, values, strict=False)]


@lru_cache(maxsize=4096)
def _unshared(first: frozenset[str], second: frozenset[str]) -> tuple[str, int, str, int]:
    ours, theirs = sorted(first - second), sorted(second - first)
    return " ".join(ours), len(ours), " ".join(theirs), len(theirs)
