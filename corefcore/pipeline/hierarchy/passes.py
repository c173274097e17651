"""The passes that follow the sieves and arrange hoppers into hierarchies."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from corefcore.core.document import Annotation, Link, LinkKind
from corefcore.language.events import Event, Node, closest_mentions
from corefcore.pipeline.hierarchy.subevent_rules import cannot_be_part, subevent_cues
from corefcore.pipeline.members import MemberCue
from corefcore.pipeline.trace import Check, Decision, Pass, Trace
from corefcore.providers.protocols import Choice, ParentScorer
from corefcore.support.wording import counted

MEMBERS = Pass("members", "Members", "Rules find one instance of a collection of events.", "member")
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


def add_hierarchy(
    trace: Trace,
    events: Sequence[Event],
    members: Iterable[MemberCue],
    chooser: ParentScorer | None,
    forbidden: Iterable[Link] = (),
) -> Trace:
    annotation = trace.result
    builder = _Builder(annotation, forbidden)
    passes = [*trace.passes]

    def offer(
        kind: LinkKind, parent: Event, child: Event, *checks: Check, chance: float | None = None
    ) -> None:
        if parent.head is not child.head:
            ids = child.mention.id, parent.mention.id
            builder.offer(Decision(len(passes) - 1, kind, *ids, checks, chance))

    passes.append(MEMBERS)
    for member in members:
        offer("member", member.collection, member.member, Check(member.rule, True, member.evidence))
    passes.append(RULES)
    for cue in subevent_cues(events):
        offer("subevent", cue.parent, cue.child, Check(cue.rule, True, cue.evidence))
    if chooser:
        passes.append(CHOOSER)
        nodes = nodes_of(annotation, events)
        for choice in sorted(chooser.choices(nodes), key=lambda choice: -choice.probability):
            if choice.probability <= chooser.threshold:
                break
            mentions = closest_mentions(nodes[choice.parent], nodes[choice.child])
            if not cannot_be_part(*mentions):
                checks = _evidence(choice, nodes, chooser.threshold)
                offer("subevent", *mentions, *checks, chance=choice.probability)
    return replace(
        trace,
        passes=tuple(passes),
        decisions=(*trace.decisions, *builder.decisions),
        overruled=(*trace.overruled, *builder.overruled),
    )


def _evidence(choice: Choice, nodes: Sequence[Node], threshold: float) -> list[Check]:
    parent, child = closest_mentions(nodes[choice.parent], nodes[choice.child])
    gap = abs(parent.sentence_index - child.sentence_index)
    place = "in one sentence" if gap == 0 else f"{counted(gap, 'sentence')} apart"
    size = len(nodes[choice.parent].events)
    if size > 1:
        place += f"; the parent is mentioned {size} times"
    beats = f"probability {choice.probability:.2f}, above {threshold:.2f} for no parent"
    reasons = (("likeliest parent", beats), ("position", place), *choice.evidence)
    return [Check(title, True, evidence) for title, evidence in reasons]
