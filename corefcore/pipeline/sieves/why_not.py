"""What each sieve made of one pair, replayed from the trace with the same conditions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from corefcore.pipeline.sieves.clustering import Clustering
from corefcore.pipeline.sieves.config import Sieve
from corefcore.pipeline.sieves.engine import checks_of, conditions_of
from corefcore.pipeline.sieves.pairs import Pair, Pairs, candidates
from corefcore.pipeline.trace import Check, Decision, Trace

Outcome = Literal["linked", "failed", "not tried"]


@dataclass(frozen=True)
class Verdict:
    """`checks` holds every condition's finding, even for a pair that was not tried."""

    title: str
    outcome: Outcome
    reason: str
    checks: tuple[Check, ...]


def why_not(
    pairs: Pairs, trace: Trace, sieves: Sequence[Sieve], window: int, one_id: str, other_id: str
) -> tuple[Verdict, ...]:
    first, second = sorted((pairs.index_of[one_id], pairs.index_of[other_id]))
    if first == second:
        return ()
    earlier, later = pairs.events[first], pairs.events[second]
    ids = (earlier.mention.id, later.mention.id)
    in_reach = not window or first in candidates(pairs.events[: second + 1], window)[second]
    links = [decision for decision in trace.decisions if decision.kind == "coreference"]
    own = next((link for link in links if link.mention == later.mention.id), None)
    clustering = Clustering(pairs.events, trace.start.hoppers)
    waiting = links[::-1]

    def turn(link: Decision) -> tuple[int, int]:
        return link.pass_index, pairs.index_of[link.mention]

    def took(link: Decision) -> str:
        antecedent = pairs.events[pairs.index_of[link.antecedent]]
        return f"“{antecedent.text}” (sentence {antecedent.sentence_index + 1})"

    def judge(index: int, sieve: Sieve, checks: tuple[Check, ...]) -> tuple[Outcome, str]:
        if own and own.pass_index == index and (own.antecedent, own.mention) == ids:
            return "linked", "every condition holds"
        if clustering.together(first, second):
            return "not tried", "the two were already in one hopper"
        if own and own.pass_index < index:
            title = trace.passes[own.pass_index].title
            return "not tried", f"“{later.text}” already had {took(own)}, from the {title} sieve"
        if earlier.subtype_key == later.subtype_key and not in_reach:
            return "not tried", f"more than {window} mentions of this subtype lie between them"
        taken = own if own and own.pass_index == index else None
        if taken and sieve.linking == "closest" and pairs.index_of[taken.antecedent] > first:
            return "not tried", f"the closer {took(taken)} passed first"
        if failed := next((check for check in checks if not check.passed), None):
            return "failed", f"{failed.condition}: {failed.evidence}"
        if clustering.share_a_span(first, second):
            return "not tried", "two mentions on one span never corefer"
        overruled = {(d.pass_index, d.antecedent, d.mention) for d in trace.overruled}
        if taken and (index, *ids) not in overruled:
            return "not tried", f"the likelier {took(taken)} passed first"
        return "failed", "a correction keeps the two apart"

    verdicts = []
    for index, sieve in enumerate(sieves):
        while waiting and turn(waiting[-1]) < (index, second):
            link = waiting.pop()
            clustering.link(pairs.index_of[link.antecedent], pairs.index_of[link.mention])
        pair = Pair(earlier, later, pairs, clustering.hoppers, sieve.threshold)
        checks = checks_of(conditions_of(sieve), pair)
        verdicts.append(Verdict(sieve.title, *judge(index, sieve, checks), checks))
    return tuple(verdicts)
