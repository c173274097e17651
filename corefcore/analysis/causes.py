"""Why a link went wrong: its cause, and the sieve that came closest to making it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from corefcore.analysis.mistakes import Cause, End
from corefcore.core.document import Annotation, label_key
from corefcore.language import wordnet

if TYPE_CHECKING:
    from corefcore.pipeline.sieves.why_not import Verdict

SENSES = 3  # rarer senses relate almost any two verbs


def wrong_link_cause(first: End, second: End, gold: Annotation) -> Cause:
    if first.gold is None or second.gold is None:
        return (first.fault if first.gold is None else second.fault) or Cause.SPURIOUS
    mistyped = Cause.SUBTYPE in (first.fault, second.fault)
    if mistyped and label_key(first.gold.subtype) != label_key(second.gold.subtype):
        return Cause.SUBTYPE
    hopper_of = gold.hopper_of
    both = {hopper_of[first.gold.id], hopper_of[second.gold.id]}
    if any({hopper_of[link.parent], hopper_of[link.child]} == both for link in gold.links):
        return Cause.PART
    return Cause.SAME_LEMMA if first.lemma == second.lemma else Cause.OTHER_WORDS


def missed_link_cause(first: End, second: End, by_sieves: bool) -> Cause:
    if first.system is None or second.system is None:
        return Cause.MISSED
    if label_key(first.system.subtype) != label_key(second.system.subtype):
        if Cause.SUBTYPE in (first.fault, second.fault):
            return Cause.SUBTYPE
        if by_sieves:
            return Cause.SPLIT_SUBTYPES
    if first.lemma == second.lemma:
        return Cause.SPLIT_LEMMA
    if _kin(first) & _kin(second):
        return Cause.RELATED
    return (
        Cause.SHARED_ARGUMENT if _arguments(first) & _arguments(second) else Cause.LITTLE_IN_COMMON
    )


def _kin(end: End) -> set[str]:
    family = {end.lemma, *wordnet.derivations(end.lemma), *wordnet.verb_forms(end.lemma)}
    senses = {s for word in family for pos in "nv" for s in wordnet.synsets(word, pos)[:SENSES]}
    return family | senses | {word for word in end.mention.text.casefold().split() if len(word) > 4}


def _arguments(end: End) -> set[str]:
    mentions = (mention for mention in (end.system, end.gold) if mention)
    return {a.text.casefold() for mention in mentions for a in mention.arguments if a.text}


def closest(verdicts: Sequence[Verdict]) -> Verdict | None:
    """The sieve with the fewest failed conditions; of those, the last, which asks least."""
    return min(
        reversed([verdict for verdict in verdicts if verdict.checks]),
        key=lambda verdict: sum(not check.passed for check in verdict.checks),
        default=None,
    )
