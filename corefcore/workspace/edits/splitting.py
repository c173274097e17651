"""Regrouping mentions, and the split that other edits offer as a remedy."""

from dataclasses import dataclass, replace

from corefcore.workspace.corrections import Corrections, pair
from corefcore.workspace.edits.base import Needless, Outcome, plus, quoted, require


@dataclass(frozen=True)
class Split:
    """Take mentions out of their hoppers. Those from one hopper stay together."""

    mentions: tuple[str, ...]

    def apply(self, before: Corrections, text: str) -> Outcome:
        old, after = before.annotation, before
        require(old, self.mentions)
        left: tuple[str, ...] = ()
        for index in sorted({old.hopper_of[id_] for id_ in self.mentions}):
            leaving = tuple(id_ for id_ in old.hoppers[index] if id_ in self.mentions)
            if len(leaving) < len(old.hoppers[index]):
                after = bound(regrouped(after, leaving), leaving)
                left += tuple(id_ for id_ in old.hoppers[index] if id_ not in leaving)
        if not left:
            raise Needless("Nothing to split: select some of a hopper's mentions, but not all.")
        return after, f"Split {quoted(old, *self.mentions)} from {quoted(old, *left)}"


def regrouped(before: Corrections, group: tuple[str, ...], set_apart: bool = True) -> Corrections:
    """Make `group` a hopper. Names stay with whoever stays; links follow their mentions."""
    old, members = before.annotation, set(group)
    rests = [tuple(id_ for id_ in hopper if id_ not in members) for hopper in old.hoppers]
    names: dict[int, tuple[str, str]] = {}
    for id_, name in sorted(
        old.hopper_names, key=lambda entry: not old.corefer(entry[0], group[0])
    ):
        index = old.hopper_of[id_]
        if rests[index]:
            names.setdefault(index, (rests[index][0] if id_ in members else id_, name))
        else:  # named hoppers that merge keep every name
            first, earlier = names.get(-1, (id_, name))
            names[-1] = first, " / ".join(plus(earlier.split(" / "), [name]))
    new = replace(
        old,
        hoppers=(*rests, group),
        hopper_names=tuple(sorted(names.values())),
        layers=old.layers | {"hoppers"},
    )
    parted = (pair(id_, other) for id_ in group for other in rests[old.hopper_of[id_]])
    stated = replace(before, apart=plus(before.apart, parted)) if set_apart else before
    return stated.with_annotation(new)


def bound(before: Corrections, group: tuple[str, ...]) -> Corrections:
    """State that these mentions corefer, joining any groups that they overlap."""
    members = set(group)
    if len(members) < 2:
        return before
    others = [known for known in before.together if members.isdisjoint(known)]
    members.update(*(known for known in before.together if not members.isdisjoint(known)))
    return replace(before, together=tuple(sorted([*others, tuple(sorted(members))])))
