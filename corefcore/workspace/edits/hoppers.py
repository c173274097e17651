"""Edits to hoppers. Each also states must-link and cannot-link facts, for later re-runs."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial

from corefcore.core.document import Annotation, label_key
from corefcore.support.wording import one_line
from corefcore.workspace.corrections import Corrections, pair
from corefcore.workspace.edits.base import (
    Needless,
    Outcome,
    Refusal,
    Remedy,
    Several,
    mates,
    plus,
    quoted,
    refuse_overwriting,
    require,
)
from corefcore.workspace.edits.links import refuse_cycle
from corefcore.workspace.edits.mentions import SetSubtype
from corefcore.workspace.edits.splitting import bound, regrouped


@dataclass(frozen=True)
class Join:
    """Move mentions to the hopper of `target`; with `whole`, merge their hoppers into it.

    `mixed` lets the hopper end up with more than one subtype.
    """

    mentions: tuple[str, ...]
    target: str
    whole: bool = False
    mixed: bool = False

    def apply(self, before: Corrections, text: str) -> Outcome:
        old = before.annotation
        require(old, self.mentions)
        require(old, [self.target])
        home = mates(old, self.target)
        chosen = plus((), (id_ for id_ in self.mentions if id_ not in home))
        if not chosen:
            raise Needless(
                f"{quoted(old, *plus(self.mentions, [self.target]))}: one hopper already."
            )
        moving = mates(old, *chosen) if self.whole else chosen
        self._refuse_clash(old, home, moving)
        after = regrouped(before, home + moving)
        refuse_cycle(old, after.annotation, self)
        after = bound(after, home + moving)
        after = replace(
            after, accepted=plus(after.accepted, (pair(m, self.target) for m in chosen))
        )
        names = quoted(old, *chosen), quoted(old, self.target)
        line = "Merged the hoppers of {} and {}" if self.whole else "Moved {} to the hopper of {}"
        return after, line.format(*names)

    def _refuse_clash(
        self, old: Annotation, home: tuple[str, ...], moving: tuple[str, ...]
    ) -> None:
        everyone = home + moving
        spans = Counter(old.by_id[id_].span for id_ in everyone)
        for id_ in moving:
            if spans[old.by_id[id_].span] > 1:
                raise Refusal(
                    f"{quoted(old, id_)} carries two mentions, and two mentions on the same "
                    "words are different events. Delete one of them first, if it is wrong."
                )
        subtypes = {label_key(old.by_id[id_].subtype): old.by_id[id_].subtype for id_ in everyone}
        at_home = {label_key(old.by_id[id_].subtype) for id_ in home}
        if self.mixed or at_home == subtypes.keys():
            return
        stranger = next(m for m in moving if label_key(old.by_id[m].subtype) not in at_home)
        remedies = []
        for key, subtype in subtypes.items():
            others = tuple(id_ for id_ in everyone if label_key(old.by_id[id_].subtype) != key)
            edit = Several((SetSubtype(others, subtype, mixed=True), self))
            remedies.append(Remedy(f"Make {quoted(old, *others)} {subtype}, and join", edit))
        raise Refusal(
            f"A hopper has one subtype, but {quoted(old, stranger)} is "
            f"{old.by_id[stranger].subtype} and {quoted(old, self.target)} is "
            f"{old.by_id[self.target].subtype}.",
            [*remedies, Remedy("Join, and keep both subtypes", replace(self, mixed=True))],
        )


@dataclass(frozen=True)
class AcceptLink:
    """These two corefer. If they did not, their hoppers merge."""

    mention: str
    antecedent: str
    mixed: bool = False

    def apply(self, before: Corrections, text: str) -> Outcome:
        old, both = before.annotation, (self.mention, self.antecedent)
        require(old, both)
        if not old.corefer(*both):
            return Join((self.mention,), self.antecedent, True, self.mixed).apply(before, text)
        after = replace(bound(before, both), accepted=plus(before.accepted, [pair(*both)]))
        return after, f"Accepted the link from {quoted(old, both[0])} to {quoted(old, both[1])}"


@dataclass(frozen=True)
class RejectLink:
    """These two do not corefer. If they did, `mention` leaves, with its `followers`."""

    mention: str
    antecedent: str
    followers: tuple[str, ...] = ()

    def apply(self, before: Corrections, text: str) -> Outcome:
        old, both = before.annotation, (self.mention, self.antecedent)
        require(old, both)
        if self.mention == self.antecedent:
            raise Refusal("A link joins two different mentions.")
        after = before
        if old.corefer(*both):
            going = {self.mention, *self.followers} - {self.antecedent}
            leaving = tuple(id_ for id_ in mates(old, self.mention) if id_ in going)
            after = regrouped(before, leaving, set_apart=False)
        after = replace(after, apart=plus(after.apart, [pair(*both)]))
        return after, f"Rejected the link from {quoted(old, both[0])} to {quoted(old, both[1])}"


@dataclass(frozen=True)
class NameHopper:
    """`seen` is the name that the person began from."""

    mention: str
    name: str
    seen: str | None = None

    def apply(self, before: Corrections, text: str) -> Outcome:
        old, name = before.annotation, one_line(self.name)
        require(old, [self.mention])
        names = [entry for entry in old.hopper_names if not old.corefer(entry[0], self.mention)]
        now = next((entry[1] for entry in old.hopper_names if entry not in names), "")
        refuse_overwriting("name", now, self.seen, partial(NameHopper, self.mention), name)
        names += [(self.mention, name)] if name else []
        hopper = f"the hopper of {quoted(old, self.mention)}"
        after = replace(before, annotation=replace(old, hopper_names=tuple(names)))
        return after, f"Named {hopper} “{name}”" if name else f"Removed the name of {hopper}"
