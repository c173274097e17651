"""The passes that follow the sieves and arrange hoppers into hierarchies."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from corefcore.core.document import Annotation, Link
from corefcore.language.events import Event, Node, closest_mentions
from corefcore.pipeline.cues.cue import Cue
from corefcore.pipeline.trace import Check, Decision, Pass, Trace
from corefcore.providers.protocols import Arc, Choice, ParentScorer
from corefcore.support.wording import counted

MEMBERS = Pass("members", "Members", "One instance is found in a collection of events.", "member")
RULES = Pass(
    "subevent-rules",
    "Subevent rules",
    "Rules find subevents that a sentence states outright.",
    "subevent",
)
CHOOSER = Pass(
    "subevent-model",
    "Subevent model",
    "A learned model picks each hopper's parent, or none.",
    "subevent",
)
_Offer = tuple[Event, Event, list[Check], float | None]  # parent, child, reasons, probability


class _Builder:
    """Accepts links while they keep a forest: one parent for each hopper, and no cycle."""

    def __init__(self, annotation: Annotation, forbidden: Iterable[Link]) -> None:
        self._hopper_of = annotation.hopper_of
        self._parents: dict[int, set[int]] = defaultdict(set)
        for link in annotation.links:
            self._parents[self._hopper_of[link.child]].add(self._hopper_of[link.parent])
        self._forbidden = {
            (link.kind, self._hopper_of[link.parent], self._hopper_of[link.child])
            for link in forbidden
        }
        self.decisions: list[Decision] = []
        self.overruled: list[Decision] = []

    def offer(self, decision: Decision) -> None:
        parent, child = self._hopper_of[decision.antecedent], self._hopper_of[decision.mention]
        if self._parents[child] or child in self._lineage(parent):
            return
        if (decision.kind, parent, child) in self._forbidden:
            self.overruled.append(decision)
        else:
            self._parents[child].add(parent)
            self.decisions.append(decision)

    def _lineage(self, hopper: int) -> set[int]:
        found, waiting = {hopper}, [hopper]
        while waiting:
            fresh = self._parents[waiting.pop()] - found
            found |= fresh
            waiting += fresh
        return found


def nodes_of(annotation: Annotation, events: Sequence[Event]) -> list[Node]:
    by_id = {event.mention.id: event for event in events}
    return [Node([by_id[id_] for id_ in hopper]) for hopper in annotation.hoppers]


def arc_of(cue: Cue, annotation: Annotation) -> Arc:
    parent, child = (annotation.hopper_of[e.mention.id] for e in (cue.parent, cue.child))
    return Arc(cue.kind, parent, child)


def add_hierarchy(
    trace: Trace,
    events: Sequence[Event],
    cues: Sequence[Cue],
    scorer: ParentScorer | None,
    forbidden: Iterable[Link] = (),
    threshold: float | None = None,
) -> Trace:
    """Rules go first, unless the scorer doubts them. `threshold` replaces the scorer's own."""
    annotation = trace.result
    builder, nodes = _Builder(annotation, forbidden), nodes_of(annotation, events)
    least = scorer.threshold if scorer and threshold is None else threshold or 0
    stated = {arc_of(cue, annotation) for cue in cues}
    offered = scorer.choices(nodes, stated, given=not trace.passes) if scorer else ()
    choices = sorted(offered, key=lambda choice: -choice.probability)
    judged = {choice.arc: choice.probability for choice in choices if choice.judges_rule}

    def by_rule(each: Pass) -> Iterator[_Offer]:
        for cue in (cue for cue in cues if cue.kind == each.kind):
            checks = [Check(cue.rule, True, cue.evidence)]
            chance = judged.get(arc_of(cue, annotation))
            if chance is not None:
                checks.append(Check("model agrees", True, _beats(chance, least)))
            if chance is None or chance > least:
                yield cue.parent, cue.child, checks, chance

    def by_model(each: Pass) -> Iterator[_Offer]:
        for choice in (c for c in choices if c.arc.kind == each.kind and c.probability > least):
            mentions = closest_mentions(nodes[choice.arc.parent], nodes[choice.arc.child])
            yield *mentions, _evidence(choice, nodes, least), choice.probability

    plan = [(MEMBERS, [*by_rule(MEMBERS), *by_model(MEMBERS)]), (RULES, list(by_rule(RULES)))]
    plan += [(CHOOSER, list(by_model(CHOOSER)))] if scorer else []
    for index, (each, offers) in enumerate(plan, len(trace.passes)):
        for parent, child, checks, chance in offers:
            if parent.head is not child.head:
                ids = child.mention.id, parent.mention.id
                builder.offer(Decision(index, each.kind, *ids, tuple(checks), chance))
    return replace(
        trace,
        passes=(*trace.passes, *(each for each, _ in plan)),
        decisions=(*trace.decisions, *builder.decisions),
        overruled=(*trace.overruled, *builder.overruled),
    )


def _beats(probability: float, threshold: float) -> str:
    return f"probability {probability:.2f}, above {threshold:.2f} for no parent"


def _evidence(choice: Choice, nodes: Sequence[Node], threshold: float) -> list[Check]:
    parent, child = closest_mentions(nodes[choice.arc.parent], nodes[choice.arc.child])
    gap = abs(parent.sentence_index - child.sentence_index)
    place = "in one sentence" if gap == 0 else f"{counted(gap, 'sentence')} apart"
    if (size := len(nodes[choice.arc.parent].events)) > 1:
        place += f"; the parent is mentioned {size} times"
    beats = _beats(choice.probability, threshold)
    reasons = (("likeliest parent", beats), ("position", place), *choice.evidence)
    return [Check(title, True, evidence) for title, evidence in reasons]
