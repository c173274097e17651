"""Every error in one document.

A *cell* is the part of a system hopper that lies in one gold hopper. Wrong links are the edges
that hold a system hopper's cells together, and missed links are the edges of a spanning tree over
a gold hopper's cells. Cutting the first and adding the second gives gold.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from corefcore.analysis import causes
from corefcore.analysis.hierarchy import explain_hierarchy
from corefcore.analysis.mistakes import Cause, End, Error, Kind, Pair, Why
from corefcore.analysis.output import Output
from corefcore.core.document import UNTYPED, Mention, label_key
from corefcore.core.partition import Partition
from corefcore.scoring import JudgedLink, mentions

if TYPE_CHECKING:
    from corefcore.pipeline.sieves.why_not import Verdict


class Diagnosis:
    """`why_not` takes two mention ids; an imported run has none."""

    def __init__(
        self, output: Output, why_not: Callable[[str, str], Sequence[Verdict]] | None
    ) -> None:
        self.output, self._why_not = output, why_not
        self.gold, self.system = output.comparison.gold, output.comparison.system
        self.ends = sorted(self._pair_mentions(), key=_place)
        self.by_system = {end.system.id: end for end in self.ends if end.system}
        self.by_gold = {end.gold.id: end for end in self.ends if end.gold}
        case = output.case
        self._error = partial(Error, case.document.id, case.parse.layout.genre)
        self.errors = self._find_errors()

    def _pair_mentions(self) -> Iterator[End]:
        """Twins first; then whatever overlaps, as one error and not a miss and an invention."""
        twin, typed = dict(self.output.comparison.twin), self.output.comparison.typed
        taken = set(twin.values())
        gold = [m for m in self.gold.mentions if m.id not in taken]
        system = [m for m in self.system.mentions if m.id not in twin]
        near = sorted(mentions.overlaps(gold, system), key=lambda o: (-o.dice, not o.same_type))
        faults = {}
        for overlap in mentions.accepted(near):
            id_ = system[overlap.system].id
            twin[id_] = gold[overlap.gold].id
            faults[id_] = Cause.SUBTYPE if typed and not overlap.same_type else Cause.SPAN
        explained = {self.system.by_id[id_].span for id_ in twin}
        for mention in self.system.mentions:
            if mention.id in twin:
                match = self.gold.by_id[twin[mention.id]]
                yield self._end(mention, mention, match, faults.get(mention.id))
            else:
                extra = mention.span in explained
                yield self._end(
                    mention, mention, None, Cause.EXTRA_TAG if extra else Cause.SPURIOUS
                )
        taken = set(twin.values())
        yield from (self._end(m, None, m, Cause.MISSED) for m in gold if m.id not in taken)

    def _end(
        self, mention: Mention, system: Mention | None, gold: Mention | None, fault: Cause | None
    ) -> End:
        head = self.output.case.parse.head_in(mention.span)
        lemma = head.lemma if head else mention.text.casefold() or mention.id
        return End(mention, system, gold, lemma, head.sentence if head else None, fault)

    @cached_property
    def cells(self) -> list[list[End]]:
        return self._cells_of(self.ends)

    def _cells_of(self, ends: Sequence[End]) -> list[list[End]]:
        cells = defaultdict(list)
        for end in ends:
            if end.gold and end.system:
                key = self.gold.hopper_of[end.gold.id], self.system.hopper_of[end.system.id]
                cells[key].append(end)
        return list(cells.values())

    @cached_property
    def hierarchy(self) -> list[tuple[JudgedLink, Pair]]:
        """The scored hierarchy links, each with its parent and child."""

        def end(system_id: str | None, gold_id: str | None) -> End:
            return self.by_system[system_id] if system_id else self.by_gold[gold_id or ""]

        return [
            (link, (end(link.parent, link.gold_parent), end(link.child, link.gold_child)))
            for link in self.output.comparison.judge_links()
            if link.status != "outside"
        ]

    def _find_errors(self) -> tuple[Error, ...]:
        found = [*self._trigger_errors(), *self._hierarchy_errors()]
        if "hoppers" in self.gold.layers:
            found += [*self._wrong_links(), *self._missed_links()]
        return tuple(sorted(found, key=lambda error: _place(error.ends[-1])))

    def _trigger_errors(self) -> Iterator[Error]:
        unscored = {m.span for m in self.output.whole.mentions if m.id not in self.by_system}
        for end in self.ends:
            for kind, cause, detail in self._faults(end, end.mention.span in unscored):
                yield self._error(kind, cause, (end,), Why(detail, step=0))

    def _faults(self, end: End, found_unscored: bool) -> Iterator[tuple[Kind, Cause, str]]:
        system, gold = end.system, end.gold
        label = end.mention.subtype if self.output.comparison.typed else "an event"
        if system is None:
            aside = f"; found only as {UNTYPED}" if found_unscored else ""
            yield Kind.MISSED_TRIGGER, Cause.MISSED, f"gold marks it as {label}{aside}"
        elif gold is None:
            yield Kind.SPURIOUS_TRIGGER, end.fault or Cause.SPURIOUS, f"found as {label}"
        else:
            if end.fault is Cause.SUBTYPE:
                yield Kind.MISTYPED_TRIGGER, end.fault, f"found as {label}; gold has {gold.subtype}"
            elif end.fault:
                yield Kind.MISPLACED_TRIGGER, end.fault, f"gold has “{gold.text}”"
            wrong = system.realis and not mentions.labels_agree(gold.realis, system.realis)
            if wrong and "realis" in self.gold.layers:
                detail = f"found as {system.realis}; gold has {gold.realis}"
                yield Kind.WRONG_REALIS, Cause.REALIS, detail

    def _wrong_links(self) -> Iterator[Error]:
        def error(pair: Pair, why: Why) -> Error:
            cause = causes.wrong_link_cause(*pair, self.gold)
            return self._error(Kind.WRONG_LINK, cause, tuple(sorted(pair, key=_place)), why)

        trace = self.output.trace
        for hopper in trace.start.hoppers:
            for pair in self._spanning_edges(
                [self.by_system[i] for i in hopper if i in self.by_system]
            ):
                yield error(pair, Why("put in one hopper; gold keeps them apart"))
        for step, decision in self.output.links.items():
            first, second = self.by_system[decision.antecedent], self.by_system[decision.mention]
            if first.gold and second.gold and self.gold.corefer(first.gold.id, second.gold.id):
                continue
            facts = [f"{check.condition}: {check.evidence}" for check in decision.checks[1:]]
            direct = decision == trace.decisions[step - 1]
            lead = "" if direct else "joined through a mention that is not scored: "
            some = [*facts[:2], f"and {len(facts) - 2} more"] if facts[3:] else facts
            title = trace.passes[decision.pass_index].title
            why = Why(lead + "; ".join(facts), title, step=step, brief=lead + "; ".join(some))
            yield error((first, second), why)

    def _missed_links(self) -> Iterator[Error]:
        for hopper in self.gold.hoppers:
            for pair in self._spanning_edges([self.by_gold[id_] for id_ in hopper]):
                cause = causes.missed_link_cause(*pair, by_sieves=self._why_not is not None)
                yield self._error(Kind.MISSED_LINK, cause, pair, partial(self._obstacle, *pair))

    def _obstacle(self, first: End, second: End) -> Why:
        if first.system is None or second.system is None:
            unfound = first if first.system is None else second
            return Why(f"“{unfound.mention.text}” was not found as a trigger")
        verdicts = self._why_not(first.system.id, second.system.id) if self._why_not else ()
        verdict, trace = causes.closest(verdicts), self.output.trace
        if verdict is None:
            return Why("kept apart; gold has them in one hopper")
        step = trace.step_after(verdicts.index(verdict))  # there is one for each sieve, in turn
        for check in verdict.checks:
            if not check.passed:
                return Why(check.evidence, verdict.title, check.condition, step)
        return Why(verdict.reason, verdict.title, step=step)

    def _spanning_edges(self, hopper: list[End]) -> Iterator[Pair]:
        """Join a hopper's cells by the likeliest links: between found mentions, alike, near."""
        if len(hopper) < 2:
            return
        candidates: list[Pair] = []
        latest: dict[object, End] = {}
        for end in sorted(hopper, key=_place):
            marks: list[object] = ["any"]
            if end.gold and end.system:
                subtype = label_key(end.system.subtype)
                marks += ["found", ("subtype", subtype), ("lemma", end.lemma, subtype)]
            candidates += [(latest[mark], end) for mark in marks if mark in latest]
            latest.update(dict.fromkeys(marks, end))
        joined = Partition(self._cells_of(hopper))
        yield from (pair for pair in sorted(candidates, key=_unlikeliness) if joined.join(*pair))

    def _hierarchy_errors(self) -> Iterator[Error]:
        trace, hopper_of = self.output.trace, self.output.whole.hopper_of
        made = {
            (decision.kind, hopper_of[decision.antecedent], hopper_of[decision.mention]): step
            for step, decision in enumerate(trace.decisions, 1)
        }
        for link, ends, kind, cause, detail in explain_hierarchy(self.hierarchy, self.gold):
            step, sieve = None, ""
            if link.status != "missing" and link.parent and link.child:
                step = made.get((link.kind, hopper_of[link.parent], hopper_of[link.child]))
            if step:
                decision = trace.decisions[step - 1]
                sieve = trace.passes[decision.pass_index].title
                detail = "; ".join([detail, *(check.evidence for check in decision.checks)])
            yield self._error(kind, cause, ends, Why(detail, sieve, step=step), link.kind)


def _place(end: End) -> tuple[int, int]:
    return end.mention.span.start, end.mention.span.end


def _unlikeliness(pair: Pair) -> tuple[int, bool, bool, int]:
    first, second = pair
    return (
        sum(end.gold is None or end.system is None for end in pair),
        label_key(first.mention.subtype) != label_key(second.mention.subtype),
        first.lemma != second.lemma,
        second.mention.span.start - first.mention.span.start,
    )
