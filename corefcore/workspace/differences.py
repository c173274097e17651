"""Where two layers of a document differ, quickly enough to search a collection by."""

from collections.abc import Iterator

from corefcore.core.document import label_key
from corefcore.workspace.briefs import Brief, BriefMention, Pieces, touches


def differences(ours: Brief, theirs: Brief, name: str) -> Iterator[tuple[BriefMention, bool, str]]:
    """Each mention at issue, whether it is ours, and what the layer of this `name` has instead.

    Mentions are matched by span, then by subtype. Only what both annotate counts.
    """
    layers = set(ours.layers) & set(theirs.layers)
    free: dict[Pieces, list[BriefMention]] = {}
    for other in theirs.mentions:
        free.setdefault(other.span.pieces, []).append(other)
    twins: dict[str, BriefMention] = {}
    for m in ours.mentions:
        for index, other in enumerate(candidates := free.get(m.span.pieces, [])):
            if other.subtype == m.subtype or label_key(other.subtype) == label_key(m.subtype):
                twins[m.id] = candidates.pop(index)
                break
    for m in ours.mentions if len(twins) < len(ours.mentions) else ():
        if m.id not in twins and (candidates := free.get(m.span.pieces, [])):
            twins[m.id] = candidates.pop(0)
    regrouped = _regrouped(ours, theirs, twins) if "hoppers" in layers else set()
    relinked = _relinked(ours, theirs, twins, layers)
    moved = regrouped | relinked

    def why(m: BriefMention, twin: BriefMention | None) -> str:
        if twin is None:
            return f"not in {name}" if _covers(theirs, m) else ""
        if "types" in layers and label_key(m.subtype) != label_key(twin.subtype):
            return f"{twin.subtype} in {name}"
        if "realis" in layers and label_key(m.realis) != label_key(twin.realis):
            return f"{twin.realis or 'no realis'} in {name}"
        if m.id in regrouped:
            return f"another hopper in {name}"
        if m.id in relinked:
            return f"another parent in {name}"
        if "arguments" in layers and m.arguments != twin.arguments and _roles(m) != _roles(twin):
            return f"other arguments in {name}"
        return ""

    for m in ours.mentions:
        twin = twins.get(m.id)
        plainly_same = (
            twin is not None
            and m.subtype == twin.subtype
            and m.realis == twin.realis
            and m.arguments == twin.arguments
        )
        if (not plainly_same or m.id in moved) and (reason := why(m, twin)):
            yield m, True, reason
    for others in free.values():
        for other in others:
            if _covers(ours, other):
                yield other, False, f"only in {name}, as {other.subtype}"


def _covers(brief: Brief, mention: BriefMention) -> bool:
    return brief.coverage is None or touches(mention.span.pieces, brief.coverage)


def _roles(mention: BriefMention) -> set[tuple[str, Pieces]]:
    return {(label_key(a.role), a.span.pieces) for a in mention.arguments}


def _regrouped(ours: Brief, theirs: Brief, twins: dict[str, BriefMention]) -> set[str]:
    """Our mentions whose mates, among those that both have, are not the same."""
    own_id = {twin.id: id_ for id_, twin in twins.items()}
    mine = {frozenset(i for i in h if i in twins) for h in ours.hoppers if len(h) > 1}
    other = {frozenset(own_id[i] for i in h if i in own_id) for h in theirs.hoppers if len(h) > 1}
    return {id_ for hopper in mine ^ other if len(hopper) > 1 for id_ in hopper}


def _relinked(
    ours: Brief, theirs: Brief, twins: dict[str, BriefMention], layers: set[str]
) -> set[str]:
    """A mention of each hopper whose parents are not the same."""
    if not ours.links and not theirs.links:
        return set()
    first = {id_: hopper[0] for hopper in ours.hoppers for id_ in hopper}
    home = {twin.id: first[id_] for id_, twin in twins.items()}
    for hopper in theirs.hoppers:
        if len(hopper) > 1 and (known := next((home[i] for i in hopper if i in home), None)):
            home.update({id_: home.get(id_, known) for id_ in hopper})
    mine = {(k.kind, first[k.parent], first[k.child]) for k in ours.links}
    other = {(k.kind, home.get(k.parent, ""), home.get(k.child, "")) for k in theirs.links}
    return {child for kind, _, child in mine ^ other if f"{kind}s" in layers}
