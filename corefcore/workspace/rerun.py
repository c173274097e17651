"""Running the resolver again, with other sieves or another model, under a person's corrections."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING

from corefcore.core.document import Annotation, Document, Link, Mention
from corefcore.pipeline.sieves.config import SieveSet
from corefcore.pipeline.trace import Decision, Trace
from corefcore.workspace.corrections import Conflict, Corrections, MentionKey, mention_key
from corefcore.workspace.edits.base import Outcome, Refusal, Remedy, link_in_words, quoted
from corefcore.workspace.edits.layer import correctable
from corefcore.workspace.edits.links import find_cycle, without_cycles
from corefcore.workspace.edits.mentions import new_id

if TYPE_CHECKING:
    from corefcore.pipeline.resolver import Resolver


@dataclass(frozen=True)
class Rerun:
    """Replace what the resolver decided, and keep what the person did. Made by `rerun`."""

    trace: Trace
    mentions: Annotation
    proposal: Annotation
    conflicts: tuple[Conflict, ...]
    sieves: str
    reopen: bool = False

    def apply(self, before: Corrections, text: str) -> Outcome:
        if before.done and not self.reopen:
            raise Refusal(
                "This document is done. A re-run may change the links that you left as they were.",
                [Remedy("Reopen it, and re-run", replace(self, reopen=True))],
            )
        result = self.trace.result
        new = replace(self.mentions, hoppers=result.hoppers, links=result.links)
        new, dropped = without_cycles(new, before.required_links)
        overruled: dict[tuple[str, frozenset[int]], Decision] = {}
        for decision in self.trace.overruled:  # several passes may try to join the same hoppers
            ends = frozenset(new.hopper_of[i] for i in (decision.mention, decision.antecedent))
            overruled.setdefault((decision.kind, ends), decision)
        conflicts = (
            *self.conflicts,
            *(_overruled(self.trace, new, decision) for decision in overruled.values()),
            *(_cyclic(new, link) for link in dropped),
        )
        after = replace(before, proposal=self.proposal, conflicts=conflicts, done=False)
        line = f"Re-ran the resolver with the sieves “{self.sieves}”; conflicts: {len(conflicts)}"
        return after.with_annotation(new), line


def rerun(
    corrections: Corrections,
    document: Document,
    proposal: Annotation,
    resolver: Resolver,
    sieves: SieveSet,
) -> Rerun:
    """`proposal` is what this resolver and these sieves make of the document, uncorrected."""
    proposal = correctable(proposal)
    mentions, conflicts = carry_mentions(corrections, proposal)
    prepared = resolver.prepare(replace(document, annotation=mentions), "mentions")
    facts = corrections.constraints
    while True:
        trace = resolver.run(prepared, sieves, facts)
        cycle = find_cycle(replace(trace.result, links=facts.required_links))
        if not cycle:
            return Rerun(trace, mentions, proposal, conflicts, sieves.name)
        # A sieve's merge closed a cycle of the person's own links: forbid that merge.
        joints = ((link.child, after.parent) for link, after in pairwise([*cycle, cycle[0]]))
        joint = next(joint for joint in joints if not trace.start.corefer(*joint))
        facts = replace(facts, cannot_link=(*facts.cannot_link, joint))


def carry_mentions(
    corrections: Corrections, found: Annotation
) -> tuple[Annotation, tuple[Conflict, ...]]:
    """The mentions to resolve: those newly `found`, amended as the person amended the old ones.

    Mentions are matched by span and subtype, and keep the layer's ids, which its facts name.
    Mentions that never came from the resolver are not its to replace.
    """
    old = corrections.annotation
    if corrections.origin != "resolver":
        return replace(old, hoppers=(), links=()), ()
    known = {mention_key(mention): mention for mention in old.mentions}
    kept = {m.id: m for m in old.mentions if m.id in corrections.vouched_for}
    protected, conflicts = list(kept.values()), []
    for mention in found.mentions:
        twin = known.get(mention_key(mention))
        if twin is not None:
            kept.setdefault(twin.id, replace(mention, id=twin.id))
        elif conflict := _contradiction(mention, corrections.removed, protected):
            conflicts.append(conflict)
        else:
            id_ = new_id(mention.span, old.by_id.keys() | kept.keys())
            kept[id_] = replace(mention, id=id_)
    ordered = tuple(sorted(kept.values(), key=lambda mention: mention.span))
    mentions = replace(old, mentions=ordered, hoppers=(), links=())
    return mentions, tuple(conflicts)


def _contradiction(
    found: Mention, removed: tuple[MentionKey, ...], protected: list[Mention]
) -> Conflict | None:
    claim = f"The resolver finds “{found.text}” as {found.subtype}"
    for mention in protected:
        if mention.span.shared(found.span):
            return Conflict(
                f"{claim}; you have “{mention.text}” as {mention.subtype}.", (mention.id,)
            )
    if any(span.shared(found.span) for span, _ in removed):
        return Conflict(f"{claim}; you removed it.")
    return None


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
