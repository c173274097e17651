"""Why a subevent or member link is wrong, told from the child's side."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from corefcore.analysis.mistakes import Cause, End, Kind, Pair
from corefcore.core.document import LINK_KINDS, Annotation
from corefcore.core.forest import descendants, grouped, hopper_edges
from corefcore.scoring.comparison import JudgedLink, LinkStatus

KINDS: dict[LinkStatus, Kind] = {
    "missing": Kind.MISSED_PARENT,
    "spurious": Kind.SPURIOUS_PARENT,
    "reversed": Kind.REVERSED_PARENT,
}


def explain_hierarchy(
    links: Sequence[tuple[JudgedLink, Pair]], gold: Annotation
) -> Iterator[tuple[JudgedLink, Pair, Kind, Cause, str]]:
    """Each link that is not correct, with its kind of error, its cause and a detail.

    A wrong parent is two errors, one missed link and one spurious, with one cause.
    """
    children = {kind: grouped(hopper_edges(gold, kind)) for kind in LINK_KINDS}
    unmatched: dict[tuple[str, str, End], list[End]] = defaultdict(list)
    for link, (parent, child) in links:
        unmatched[link.status, link.kind, child].append(parent)

    def holds_indirectly(link: JudgedLink, parent: End, child: End) -> bool:
        if parent.gold is None or child.gold is None:
            return False
        below = descendants(children[link.kind], gold.hopper_of[parent.gold.id])
        return gold.hopper_of[child.gold.id] in below

    for link, (parent, child) in links:
        if link.status not in KINDS:
            continue
        ours, theirs = (unmatched[status, link.kind, child] for status in ("spurious", "missing"))
        relation = f"{_name(child)} is a {link.kind} of"
        if link.status == "reversed":
            cause = Cause.LINK_REVERSED
            detail = f"in gold, {_name(parent)} is a {link.kind} of {_name(child)}"
        elif link.status == "missing":
            cause = Cause.WRONG_PARENT if ours else Cause.LINK_MISSED
            detail = f"in gold, {relation} {_name(parent)}"
            detail += f"; the system has it under {_name(ours[0])}" if ours else ""
        else:
            cause = Cause.WRONG_PARENT if theirs else Cause.LINK_SPURIOUS
            detail = (
                f"in gold, {relation} {_name(theirs[0])}" if theirs else "gold has no such link"
            )
        suspects = {"missing": ours, "spurious": [parent]}.get(link.status, [])
        if any(holds_indirectly(link, suspect, child) for suspect in suspects):
            cause = Cause.TOO_HIGH
        sides = ((parent, link.parent, link.gold_parent), (child, link.child, link.gold_child))
        faults = (end.fault for end, *ids in sides if end.fault and None in ids)
        yield link, (parent, child), KINDS[link.status], next(faults, cause), detail


def _name(end: End) -> str:
    return f"“{end.mention.text or end.mention.id}”"
