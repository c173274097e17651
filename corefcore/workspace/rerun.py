"""Running the resolver again, with other sieves or another model, under a person's corrections."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING

from corefcore.core.document import Annotation, Document, Link, Mention
from corefcore.core.scheme import PARTICIPANT_LAYERS, Scheme
from corefcore.pipeline.sieves.config import SieveSet
from corefcore.pipeline.trace import Decision, Trace
from corefcore.scoring.alignment import counterparts
from corefcore.scoring.mentions import overlaps
from corefcore.workspace.corrections import Conflict, Corrections, Origin, hopper_edge, mention_key
from corefcore.workspace.edits.base import Outcome, link_in_words, quoted
from corefcore.workspace.edits.links import find_cycle, without_cycles
from corefcore.workspace.edits.mentions import new_id
from corefcore.workspace.edits.participants import AdoptParticipants

if TYPE_CHECKING:
    from corefcore.pipeline.resolver import Prepared, Resolver


@dataclass(frozen=True)
class Rerun:
    """Replace what the resolver decided, and keep what the person did. Made by `rerun`."""

    annotation: Annotation
    proposal: Annotation
    conflicts: tuple[Conflict, ...]
    sieves: str
    model: str

    def apply(self, before: Corrections, text: str) -> Outcome:
        old, new = before.annotation.by_id, self.annotation.by_id
        changed = [i for i in new if i in old and _labels(new[i]) != _labels(old[i])]
        counts = {
            "added": new.keys() - old.keys(),
            "dropped": old.keys() - new.keys(),
            "changed": changed,
        }
        line = f"Re-ran the sieves “{self.sieves}” with the model “{self.model}”"
        line += "".join(f"; mentions {verb}: {len(ids)}" for verb, ids in counts.items() if ids)
        if before.wholly_checked:
            line += "; what was finished or agreed stays"
        after = replace(before, proposal=self.proposal, conflicts=self.conflicts, model=self.model)
        return after.with_annotation(self.annotation), f"{line}; conflicts: {len(self.conflicts)}"


def prepare_layer(document: Document, annotation: Annotation, resolver: Resolver) -> Prepared:
    """A layer's own mentions, with any arguments and entity chains that are its own too."""
    entities = tuple(
        e if e.chain else replace(e, chain=f"alone {e.span}") for e in annotation.entities
    )
    own = replace(annotation, entities=entities)
    return resolver.prepare(replace(document, annotation=own), "mentions", corrected=True)


def with_participants(document: Document, resolver: Resolver) -> Document:
    """With the resolver's arguments and entities, where its annotation has none of its own."""
    own = document.annotation
    if own is None or own.layers >= PARTICIPANT_LAYERS or not document.text:
        return document
    found = prepare_layer(document, resolver.model.adapt(own), resolver).annotation
    adopt = AdoptParticipants({m.id: m.arguments for m in found.mentions}, found.entities)
    return replace(document, annotation=adopt.apply(Corrections(own), document.text)[0].annotation)


def rerun(
    corrections: Corrections,
    document: Document,
    predicted: Annotation,
    resolver: Resolver,
    sieves: SieveSet,
    scheme: Scheme,
    find_mentions: bool = True,
) -> Rerun:
    """`predicted` is what this resolver and these sieves make of the document, uncorrected."""
    proposal, old = scheme.proposal(predicted), corrections.annotation
    mentions, conflicts = replace(old, hoppers=(), links=()), list[Conflict]()
    if find_mentions:
        mentions, conflicts = carry_mentions(corrections, proposal)
    prepared = prepare_layer(document, mentions, resolver)
    if corrections.wholly_checked:
        new = old
        conflicts += _differences(resolver.run(prepared, sieves), old, scheme)
    else:
        trace = run_under(corrections, prepared, resolver, sieves)
        result = replace(scheme, suggest_unmapped=True).proposal(trace.result)
        new = replace(mentions, hoppers=result.hoppers, links=result.links)
        new, dropped = without_cycles(new, corrections.required_links)
        conflicts += _overruled_once(trace, trace.overruled, new)
        conflicts += (_cyclic(new, link) for link in dropped)
    return Rerun(new, proposal, tuple(conflicts), sieves.name, resolver.model.name)


def run_under(
    corrections: Corrections, prepared: Prepared, resolver: Resolver, sieves: SieveSet
) -> Trace:
    """A run that contradicts none of the person's facts."""
    facts = corrections.constraints
    while True:
        trace = resolver.run(prepared, sieves, facts)
        cycle = find_cycle(replace(trace.result, links=facts.required_links))
        if not cycle:
            return trace
        # A sieve's merge closed a cycle of the person's own links: forbid that merge.
        joints = ((link.child, after.parent) for link, after in pairwise([*cycle, cycle[0]]))
        joint = next(joint for joint in joints if not trace.start.corefer(*joint))
        facts = replace(facts, cannot_link=(*facts.cannot_link, joint))


def carry_mentions(
    corrections: Corrections, found: Annotation
) -> tuple[Annotation, list[Conflict]]:
    """The mentions to resolve: those newly `found`, amended as the person amended the old ones.

    Mentions are matched by overlap, and keep the layer's ids, which its facts name.
    Mentions that never came from the resolver are not its to replace.
    """
    old, checked = corrections.annotation, corrections.wholly_checked
    if corrections.origin != Origin.RESOLVER:
        return replace(old, hoppers=(), links=()), []
    kept = {m.id: m for m in old.mentions if checked or m.id in corrections.vouched_for}
    protected, twins, conflicts = dict(kept), counterparts(old.mentions, found), []
    rivals = _first_overlapping(list(protected.values()), found)
    removed = _first_overlapping([Mention("", span) for span, _ in corrections.removed], found)
    taken = ChainMap(kept, dict(old.by_id))
    for mention in found.mentions:
        twin, claim = (
            twins.get(mention.id),
            f"The resolver finds “{mention.text}” as {mention.subtype}",
        )
        if twin and mention_key(twin) == mention_key(mention):
            kept.setdefault(twin.id, replace(twin, realis=mention.realis))
        elif rival := twin if twin and twin.id in protected else rivals.get(mention.id):
            if rival is not twin or mention_key(rival)[1] != mention_key(mention)[1]:
                yours = f"you have “{rival.text}” as {rival.subtype}"
                conflicts.append(Conflict(f"{claim}; {yours}.", (rival.id,)))
        elif twin:
            kept[twin.id] = replace(mention, id=twin.id, arguments=twin.arguments, note=twin.note)
        elif mention.id in removed:
            conflicts.append(Conflict(f"{claim}; you removed it."))
        elif checked:
            conflicts.append(Conflict(f"{claim}; your finished version has no such mention."))
        else:
            id_ = new_id(mention.span, taken)
            kept[id_] = replace(mention, id=id_)
    matched = {twin.id for twin in twins.values()}
    conflicts += (
        Conflict(f"The resolver does not find “{m.text}”; it stays.", (m.id,))
        for m in old.mentions
        if checked and m.id not in matched
    )
    ordered = tuple(sorted(kept.values(), key=lambda mention: mention.span))
    return replace(old, mentions=ordered, hoppers=(), links=()), conflicts


def _labels(mention: Mention) -> object:
    return mention_key(mention), mention.realis


def _first_overlapping(known: Sequence[Mention], found: Annotation) -> dict[str, Mention]:
    """For mentions of `found`, by id, the first known one that shares a character with it."""
    last_first = sorted(overlaps(known, found.mentions), key=lambda overlap: -overlap.gold)
    return {found.mentions[overlap.system].id: known[overlap.gold] for overlap in last_first}


def _differences(trace: Trace, kept: Annotation, scheme: Scheme) -> Iterator[Conflict]:
    """What a free run does that a finished layer does not, and the hoppers that it would split."""
    edges = {hopper_edge(kept, link) for link in kept.links}
    wanted = {hopper_edge(kept, link) for link in scheme.proposal(trace.result).links} - edges
    refused = (
        d
        for d in trace.decisions
        if not kept.corefer(d.mention, d.antecedent)
        and (
            d.kind == "coreference"
            or hopper_edge(kept, Link(d.kind, d.antecedent, d.mention)) in wanted
        )
    )
    yield from _overruled_once(trace, tuple(refused), kept)
    for first, *rest in kept.hoppers:
        if apart := [id_ for id_ in rest if not trace.result.corefer(first, id_)]:
            what = f"{quoted(kept, *apart)} to {quoted(kept, first)}"
            yield Conflict(
                f"The resolver would not link {what}; your hopper stands.", (first, *apart)
            )


def _overruled_once(
    trace: Trace, decisions: tuple[Decision, ...], annotation: Annotation
) -> list[Conflict]:
    """Several passes may try to join the same hoppers."""
    first: dict[tuple[str, frozenset[int]], Decision] = {}
    for decision in decisions:
        ends = frozenset(annotation.hopper_of[i] for i in (decision.mention, decision.antecedent))
        first.setdefault((decision.kind, ends), decision)
    return [_overruled(trace, annotation, decision) for decision in first.values()]


def _overruled(trace: Trace, annotation: Annotation, decision: Decision) -> Conflict:
    ids = (decision.antecedent, decision.mention)
    if decision.kind == "coreference":
        what = f"{quoted(annotation, ids[1])} to {quoted(annotation, ids[0])}"
    else:
        what = link_in_words(annotation, Link(decision.kind, *ids))
    title = trace.passes[decision.pass_index].title
    return Conflict(f"The pass “{title}” would link {what}; your correction stands.", ids)


def _cyclic(annotation: Annotation, link: Link) -> Conflict:
    message = f"Left out {link_in_words(annotation, link)}: it would close a cycle."
    return Conflict(message, (link.parent, link.child))
