"""Gives one subtype to mentions that are surely one event, since sieves never cross subtypes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from corefcore.core.document import Annotation
from corefcore.language.events import Event, events_of
from corefcore.language.parse import Parse
from corefcore.pipeline.sieves.pairs import candidates
from corefcore.pipeline.trace import Relabelling
from corefcore.providers.protocols import Labeller, LinkScorer

WINDOW = 60  # mentions
VETO = 0.3  # a mention joins no group with one that it is less likely than this to corefer with


def reconcile(
    parse: Parse, found: Annotation, labeller: Labeller, scorer: LinkScorer
) -> tuple[Annotation, tuple[Relabelling, ...]]:
    """Each likely group takes the subtype that its mentions favour most in sum."""
    events = events_of(parse, found)
    if "reconcile" not in scorer.thresholds or len({e.subtype_key for e in events}) < 2:
        return found, ()
    nearby = candidates(events, WINDOW, any_subtype=True)
    edges = [(first, second) for second, earlier in enumerate(nearby) for first in earlier]
    chance = dict(zip(edges, scorer.on(events)(edges), strict=True))
    odds = labeller.subtype_odds(parse, [event.mention for event in events])
    changes: dict[str, Relabelling] = {}
    for group in _groups(events, nearby, chance, scorer.thresholds["reconcile"]):
        held = {events[index].mention.subtype for index in group}
        winner = max(sorted(held), key=lambda name: sum(odds[i].get(name, 0) for i in group))
        holders = [index for index in group if events[index].mention.subtype == winner]
        for index in set(group).difference(holders):
            mention = events[index].mention
            best, other = max((chance.get((min(index, h), max(index, h)), 0), h) for h in holders)
            witness = events[other].mention.id
            changes[mention.id] = Relabelling(mention.id, mention.subtype, winner, witness, best)
    mentions = (
        replace(m, subtype=changes[m.id].after) if m.id in changes else m for m in found.mentions
    )
    relabellings = tuple(changes[m.id] for m in found.mentions if m.id in changes)
    return replace(found, mentions=tuple(mentions)), relabellings


def _groups(
    events: Sequence[Event],
    nearby: Sequence[Sequence[int]],
    chance: dict[tuple[int, int], float],
    threshold: float,
) -> list[list[int]]:
    """Left to right, a mention joins the group that it agrees with most on average."""
    on_span = Counter(event.mention.span for event in events)
    groups: list[list[int]] = []
    group_of: dict[int, int] = {}
    for second, earlier in enumerate(nearby):
        if on_span[events[second].mention.span] > 1:  # "murder" keeps both its subtypes
            continue
        votes: dict[int, list[float]] = {}
        for first in filter(group_of.__contains__, earlier):
            votes.setdefault(group_of[first], []).append(chance[first, second])
        open_to_it = ((fmean(v), n) for n, v in votes.items() if min(v) > VETO)
        agreement, number = max(open_to_it, default=(0, 0))
        if agreement <= threshold:
            number = len(groups)
            groups.append([])
        groups[number].append(second)
        group_of[second] = number
    return [group for group in groups if len(group) > 1]
