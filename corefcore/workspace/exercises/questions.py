"""Pairs to ask a student about, and what the sieves really made of each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, zip_longest
from typing import TYPE_CHECKING, NamedTuple

from corefcore.core.document import Annotation, Document, Mention, label_key
from corefcore.pipeline.sieves.config import SieveSet
from corefcore.pipeline.sieves.engine import conditions_of
from corefcore.pipeline.sieves.why_not import Verdict
from corefcore.support.errors import CorefcoreError
from corefcore.workspace.exercises.records import Option, Ruling

if TYPE_CHECKING:
    from corefcore.pipeline.resolver import Resolver

PAIRS_IN_A_DOCUMENT = 8
_NONE = Option("None", "No sieve links this pair.")
_Pair = tuple[str, str]


class Questions(NamedTuple):
    given: Annotation
    pairs: tuple[_Pair, ...]
    options: tuple[Option, ...]
    rulings: tuple[Ruling, ...]


def questions_about(document: Document, resolver: Resolver, sieves: SieveSet) -> Questions:
    """The sieves take turns to give a pair, so that the busiest is not always the answer."""
    gold = document.annotation
    has_mentions = gold is not None and "mentions" in gold.layers
    adapted = replace(document, annotation=gold and resolver.model.adapt(gold))
    prepared = resolver.prepare(adapted, "mentions" if has_mentions else None)
    trace = resolver.run(prepared, sieves)
    active = sieves.active(prepared.parse.layout.genre)

    def fair(pairs: Iterable[_Pair], linked: bool) -> list[_Pair]:
        """Nobody can foresee the resolver's mistakes, so those that gold shows are not asked."""
        if gold is None or not has_mentions or "hoppers" not in gold.layers:
            return list(pairs)
        return [pair for pair in pairs if gold.corefer(*pair) == linked]

    by_sieve = [
        fair(((d.antecedent, d.mention) for d in trace.decisions if d.pass_index == index), True)
        for index in range(len(active))
    ]
    if not any(by_sieve):
        raise CorefcoreError("no sieve makes a right link in it, so there is nothing to predict")
    turns = chain.from_iterable(zip_longest(*by_sieve, fair(_left_apart(trace.result), False)[:2]))
    position = {mention.id: index for index, mention in enumerate(trace.result.in_text_order)}
    # In text order, and under new ids: the order of the decisions would give the answers away.
    pairs = sorted(
        [*filter(None, turns)][:PAIRS_IN_A_DOCUMENT],
        key=lambda pair: (position[pair[1]], position[pair[0]]),
    )
    asked = sorted(set(chain(*pairs)), key=position.__getitem__)
    mentions = {
        id_: Mention(f"E{number}", found.span, found.text, found.subtype)
        for number, id_ in enumerate(asked, 1)
        for found in [trace.result.by_id[id_]]
    }
    titles = [[condition.title for condition in conditions_of(sieve)] for sieve in active]
    # What most sieves ask tells none of them apart.
    usual = {title for title, n in Counter(chain(*titles)).items() if n > max(2, len(active) / 2)}
    options = (
        Option(sieve.title, sieve.description, tuple(t for t in own if t not in usual))
        for sieve, own in zip(active, titles, strict=True)
    )
    return Questions(
        Annotation(tuple(mentions.values()), layers=frozenset({"mentions", "types"})),
        tuple((mentions[first].id, mentions[second].id) for first, second in pairs),
        (*options, _NONE),
        tuple(_ruling(resolver.why_not(prepared, trace, a, b, sieves), usual) for a, b in pairs),
    )


def _left_apart(result: Annotation) -> list[_Pair]:
    """Neighbours of one subtype in different hoppers; first those that start alike."""
    latest: dict[str, Mention] = {}
    pairs = []
    for mention in result.in_text_order:
        before = latest.get(key := label_key(mention.subtype))
        if before and not result.corefer(before.id, mention.id):
            pairs.append((before, mention))
        latest[key] = mention
    pairs.sort(key=lambda pair: pair[0].text[:4].lower() != pair[1].text[:4].lower())
    return [(first.id, second.id) for first, second in pairs]


def _ruling(verdicts: tuple[Verdict, ...], usual: set[str]) -> Ruling:
    def reason(verdict: Verdict) -> str:
        if verdict.outcome == "linked":
            telling = [c for c in verdict.checks if c.condition not in usual] or verdict.checks
            evidence = "; ".join(f"{c.condition}: {c.evidence}" for c in telling)
            return f"{verdict.title} links it ({evidence})."
        if verdict.outcome == "failed":
            return f"{verdict.title} turns it down ({verdict.reason})."
        return f"{verdict.title} never tries it: {verdict.reason}."

    linked = (index for index, verdict in enumerate(verdicts) if verdict.outcome == "linked")
    right = next(linked, len(verdicts))
    none = f"No sieve links it. The last has its turn too: {reason(verdicts[-1])}"
    return Ruling(right, (*map(reason, verdicts), none if right == len(verdicts) else ""))
