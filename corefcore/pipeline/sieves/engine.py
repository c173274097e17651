"""The multi-pass engine (Lu & Ng, 5.1)."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import takewhile

from corefcore.pipeline.sieves.clustering import Clustering
from corefcore.pipeline.sieves.conditions import Condition, Finding, condition_named
from corefcore.pipeline.sieves.config import Sieve
from corefcore.pipeline.sieves.pairs import (
    Candidates,
    Pair,
    Pairs,
    Proposal,
    Scorer,
    Sweep,
    candidates,
)
from corefcore.pipeline.trace import Check, Decision
from corefcore.providers.manifest import Component

ALWAYS = "same_subtype"


def conditions_of(sieve: Sieve) -> list[Condition]:
    return [condition_named(name) for name in dict.fromkeys((ALWAYS, *sieve.conditions))]


def checks_of(
    conditions: Iterable[Condition], pair: Pair, known: Mapping[str, Finding] | None = None
) -> tuple[Check, ...]:
    findings = ((c, *((known or {}).get(c.name) or c.test(pair))) for c in conditions)
    return tuple(Check(c.title, bool(passed), str(evidence)) for c, passed, evidence in findings)


def run_sieves(
    pairs: Pairs, sieves: Sequence[Sieve], window: int, clustering: Clustering
) -> tuple[list[Decision], list[Decision]]:
    """The links made, and those that a cannot-link fact overruled.

    A sieve that meets a state it has met before repeats its links unasked, so that changing one
    sieve costs little more than that sieve.
    """
    decisions: list[Decision] = []
    overruled: list[Decision] = []
    thresholds = tuple(tuple(scorer.thresholds.values()) for scorer in pairs.scorers.values())
    terms = window, clustering.cannot_link, thresholds  # training changes a scorer's thresholds
    for pass_index, sieve in enumerate(sieves):
        sweep = partial(_sweep, pairs, sieve, window, clustering)
        links, clustering = pairs.sweeps.get((sieve, clustering.state, terms), sweep)
        for mention, antecedent, checks, probability, barred in links:
            decision = Decision(pass_index, "coreference", mention, antecedent, checks, probability)
            (overruled if barred else decisions).append(decision)
    return decisions, overruled


def _sweep(pairs: Pairs, sieve: Sieve, window: int, before: Clustering) -> Sweep:
    events, clustering, conditions = pairs.events, before.copy(), conditions_of(sieve)
    # Learned conditions first: they are a look-up, where hopper-wide ones are a search.
    remaining = sorted((c for c in conditions if not c.fixed), key=lambda c: not c.learned)
    fixed = tuple(condition for condition in conditions[1:] if condition.fixed)
    scorer = remaining[0].scorer if remaining else None
    least = pairs.threshold(scorer, remaining[0].name, sieve.threshold) if scorer else 0
    best_first, links = sieve.linking == "best", []
    for second, earlier in enumerate(_in_order(pairs, fixed, window, scorer, best_first)):
        for first in () if second in before.resolved else earlier:
            probability = pairs.probability(scorer, first, second) if scorer else None
            if probability is not None and probability <= least:
                if best_first:
                    break  # the rest are less likely still
                continue
            if clustering.together(first, second) or clustering.share_a_span(first, second):
                continue
            pair = Pair(events[first], events[second], pairs, clustering.hoppers, sieve.threshold)
            findings = ((condition.name, condition.test(pair)) for condition in remaining)
            held = dict(takewhile(lambda finding: finding[1][0], findings))
            if len(held) == len(remaining):
                checks, barred = checks_of(conditions, pair, held), clustering.barred(first, second)
                ids = pair.second.mention.id, pair.first.mention.id
                links.append(Proposal(*ids, checks, probability, barred))
                if not barred:
                    clustering.link(first, second)
                    break
    return links, clustering if links else before


def _in_order(
    pairs: Pairs, fixed: tuple[Condition, ...], window: int, scorer: Scorer | None, best_first: bool
) -> Candidates:
    """The survivors in the order to try them, with the probabilities they will need."""
    survivors = _survivors(pairs, fixed, window)
    if not scorer and not best_first:
        return survivors
    ranking = scorer or Component.LINKS
    key = (ranking, best_first, window, *(condition.name for condition in fixed))
    if key not in pairs.survivors:
        pairs.score(ranking, ((a, b) for b, earlier in enumerate(survivors) for a in earlier))
        pairs.survivors[key] = [
            sorted(earlier, key=lambda a: -pairs.probability(ranking, a, b))
            if best_first
            else earlier
            for b, earlier in enumerate(survivors)
        ]
    return pairs.survivors[key]


def _survivors(pairs: Pairs, fixed: tuple[Condition, ...], window: int) -> Candidates:
    """The candidates that pass these conditions, kept so that a changed sieve re-runs quickly."""
    key = (window, *(condition.name for condition in fixed))
    if key not in pairs.survivors:
        events = pairs.events
        pairs.survivors[key] = (
            [
                [a for a in earlier if fixed[-1].test(Pair(events[a], events[b], pairs))[0]]
                for b, earlier in enumerate(_survivors(pairs, fixed[:-1], window))
            ]
            if fixed
            else candidates(events, window)
        )
    return pairs.survivors[key]
