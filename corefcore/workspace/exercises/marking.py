"""One student's work on one document against its solution: a mark, and each mistake explained."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from corefcore.core.document import (
    LINK_KINDS,
    UNTYPED,
    Annotation,
    LinkKind,
    Mention,
    Span,
    label_key,
)
from corefcore.core.forest import Edge, descendants, grouped, hopper_edges
from corefcore.scoring import Comparison, Ratio
from corefcore.scoring.mentions import accepted, overlaps
from corefcore.support.wording import counted, some_of
from corefcore.workspace.exercises.records import Exercise, Sheet, Solution, Task, Work
from corefcore.workspace.scheme_files import rich_ere_scheme

MEASURES = {
    Task.FIND: "F1 over events, with part credit for a span that overlaps",
    Task.GROUP: "F1 over the pairs of mentions that are one event",
    Task.HIERARCHY: "F1 over subevent and member links",
    Task.SIEVES: "the share of pairs answered rightly",
}
_RELATION = {"subevent": "a part of", "member": "one instance of"}
_DEFINITION = {
    "subevent": "A subevent happens as a part of the whole, at its time and place.",
    "member": "A member is one of several like events that the text also names together.",
}
_REALIS = {
    "Other": "An event counts even if it is only planned, wished for, asked about or denied.",
    "Generic": "A kind of event, or a habit, counts too.",
}


class Fault(StrEnum):
    MISSED = "Missed"
    EXTRA = "Not in gold"
    SPAN = "Other words"
    TYPE = "Wrong type"
    SPLIT = "Kept apart"
    MERGED = "Wrongly grouped"
    REVERSED = "Upside down"
    KIND = "Wrong kind of link"
    SIEVE = "Wrong sieve"
    BLANK = "Not answered"


@dataclass(frozen=True)
class Mistake:
    """Two students made the same one if its `fault` and `about` agree."""

    fault: Fault
    about: Hashable
    spans: tuple[Span, ...]
    what: str
    why: str


@dataclass(frozen=True)
class Marks:
    """`tally` says in words what the `score`, out of 100, comes from."""

    score: float
    tally: str
    mistakes: tuple[Mistake, ...]


def mark(exercise: Exercise, sheet: Sheet, solution: Solution, work: Work) -> Marks:
    gold, own = solution.gold, work.annotation
    match exercise.task:
        case Task.FIND:
            comparison = Comparison(gold, own)
            ratio, unit = comparison.scores().span_type, "event"
            found = _finding_mistakes(exercise, sheet, comparison)
        case Task.GROUP:
            comparison = Comparison(replace(sheet.given, hoppers=gold.hoppers), own)
            ratio, unit = comparison.coreference_scores().blanc.links, "pair"
            found = _grouping_mistakes(sheet, gold, own)
        case Task.HIERARCHY:
            right, made = (_links(side, sheet) for side in (gold, own))
            common = sum(right.get(edge) == kind for edge, kind in made.items())
            ratio, unit = Ratio.of(common, len(right), len(made), "links"), "link"
            found = _linking_mistakes(sheet, gold, right, made)
        case Task.SIEVES:
            wrong, asked = tuple(_prediction_mistakes(sheet, solution, work)), len(sheet.pairs)
            ratio = Ratio.of(asked - len(wrong), asked, asked, "pairs")
            return Marks(ratio.r, f"{asked - len(wrong)} of {counted(asked, 'pair')} right", wrong)
    tally = (
        f"{round(ratio.r_num, 1):g} right; gold has {counted(round(ratio.r_den), unit)}, "
        f"the answer {round(ratio.p_den):,}"
    )
    return Marks(ratio.f, tally, tuple(sorted(found, key=lambda mistake: max(mistake.spans))))


def _finding_mistakes(
    exercise: Exercise, sheet: Sheet, comparison: Comparison
) -> Iterator[Mistake]:
    gold, own, words = comparison.gold.mentions, comparison.system.mentions, sheet.words
    near = overlaps(gold, own)
    # Those that earn credit choose first, as in the score.
    pairs = accepted([*accepted(near, comparison.typed), *near])
    described = {label_key(type_.name): type_.description for type_ in exercise.types}
    for pair in pairs:
        right, marked = gold[pair.gold], own[pair.system]
        if comparison.typed and not pair.same_type:
            what = f"{words(right.span)} is {right.subtype}, not {marked.subtype}"
            why = (
                f"{name}: {described[label_key(name)].rstrip('.')}."
                for name in (right.subtype, marked.subtype)
                if described.get(label_key(name))
            )
            meaning = " ".join(why) or "The type follows from what the word means here."
            yield Mistake(Fault.TYPE, right.id, (right.span,), what, meaning + _note(right))
        elif pair.dice < 1:
            rule = (
                "Mark only what names the event, without who took part or the words around it."
                if marked.span.size > right.span.size
                else "These words name the event together."
            )
            what = f"Gold marks {words(right.span)}, not {words(marked.span)}"
            yield Mistake(Fault.SPAN, right.id, (right.span, marked.span), what, rule)
    found, used = {gold[pair.gold].id for pair in pairs}, {pair.system for pair in pairs}
    marked_spans = {mention.span for mention in own}
    for right in (mention for mention in gold if mention.id not in found):
        why_missed = _why_an_event(sheet, comparison.gold, right, found, right.span in marked_spans)
        what = f"{words(right.span)} names an event"
        yield Mistake(Fault.MISSED, right.id, (right.span,), what, why_missed)
    elsewhere = {words(mention.span).casefold() for mention in gold}
    overlapping = {pair.system for pair in near}
    for index, marked in enumerate(own):
        if index not in used:
            what = f"{words(marked.span)} is no event in gold"
            reason = "Things, people, states and helping verbs are not events: nothing happens."
            if index in overlapping:
                what, reason = f"{words(marked.span)} is marked twice", "Gold has one event here."
            elif words(marked.span).casefold() in elsewhere:
                reason = "The word names an event elsewhere in this text, but not here."
            yield Mistake(Fault.EXTRA, marked.span, (marked.span,), what, reason)


def _why_an_event(
    sheet: Sheet, gold: Annotation, mention: Mention, found: set[str], is_marked: bool
) -> str:
    kind = "" if mention.subtype == UNTYPED else f" ({mention.subtype})"
    why = f"It names something that happens{kind}. Nouns can do that, as well as verbs."
    if (type_ := rich_ere_scheme().type_named(mention.subtype)) and kind:
        why = f"{type_.description}: that is {type_.name}."
    elif not kind:
        why = "Whatever happens is an event, however small, and so is saying or doing something."
    mates = [i for i in gold.hopper_with(mention.id) if i in found]
    if is_marked:
        why = f"The word names a second event{kind}, so it needs a second mark."
    elif mates:
        same = sheet.words(gold.by_id[mates[0]].span)
        why = f"It is the same event as {same}, which is marked. Each mention counts."
    elif mention.realis in _REALIS:
        why = _REALIS[mention.realis]
    return why + _note(mention)


def _grouping_mistakes(sheet: Sheet, gold: Annotation, own: Annotation) -> Iterator[Mistake]:
    """One for each move that would mend the answer, and not for each pair that it gets wrong."""
    links = {edge: kind for kind in LINK_KINDS for edge in hopper_edges(gold, kind)}
    for fault, whole, cut_by in ((Fault.SPLIT, gold, own), (Fault.MERGED, own, gold)):
        for hopper in whole.hoppers:
            pieces = defaultdict(list)
            for id_ in hopper:
                pieces[cut_by.hopper_of[id_]].append(gold.by_id[id_])
            main, *strays = sorted(pieces.values(), key=len, reverse=True)
            for stray in strays:
                first, second = sorted((main[0], stray[0]), key=lambda mention: mention.span)
                both = f"{sheet.words(first.span)} and {sheet.words(second.span)}"
                about: Hashable = stray[0].id
                if fault is Fault.SPLIT:
                    what, why = f"{both} are one event", _why_one(sheet, gold, first, second)
                else:
                    about = frozenset(gold.hopper_of[m.id] for m in (first, second))
                    what = f"{both} are different events"
                    why = _why_two(sheet, gold, links, first, second)
                notes = _note(first) + _note(second)
                yield Mistake(fault, about, (first.span, second.span), what, why + notes)


def _why_one(sheet: Sheet, gold: Annotation, first: Mention, second: Mention) -> str:
    why = "The words differ, but they tell of the same happening."
    if first.realis != second.realis and first.realis and second.realis:
        why = "It is one event whether it is spoken of as expected, doubted or done."
    elif _look_alike(sheet, first, second):
        why = "The text comes back to the same happening."
    whole = _hopper_words(sheet, gold, first)
    return why + (f" Gold groups {whole}." if len(gold.hopper_with(first.id)) > 2 else "")


def _why_two(
    sheet: Sheet, gold: Annotation, links: dict[Edge, LinkKind], first: Mention, second: Mention
) -> str:
    for parent, child in ((first, second), (second, first)):
        if kind := links.get((gold.hopper_of[parent.id], gold.hopper_of[child.id])):
            one, other = ("later", "earlier") if child is second else ("earlier", "later")
            return f"The {one} is only {_RELATION[kind]} the {other}. {_DEFINITION[kind]}"
    why = "They are two happenings: compare what happens, when, where and to whom."
    if (first.realis == "Generic") != (second.realis == "Generic"):
        why = "One is a particular event, and the other a kind of event or a habit."
    elif {first.realis, second.realis} == {"Actual", "Other"}:
        why = "One took place; the other is only planned, wished for, asked about or denied."
    elif _look_alike(sheet, first, second):
        why = "The word is the same, but the occasion is not: compare when, where and who."
    if len(gold.hopper_with(second.id)) > 1:
        why += f" Gold groups the later one as {_hopper_words(sheet, gold, second)}."
    return why


def _links(annotation: Annotation, sheet: Sheet) -> dict[Edge, LinkKind]:
    """Both sides have the given hoppers, so an edge means the same on each."""
    return {edge: kind for kind in sheet.link_kinds for edge in hopper_edges(annotation, kind)}


def _linking_mistakes(
    sheet: Sheet, gold: Annotation, right: dict[Edge, LinkKind], made: dict[Edge, LinkKind]
) -> Iterator[Mistake]:
    children, parents = grouped(right), grouped(edge[::-1] for edge in right)

    def span(hopper: int) -> Span:
        return gold.by_id[gold.hoppers[hopper][0]].span

    def stated(edge: Edge, kind: LinkKind, verb: str = "is") -> str:
        return f"{sheet.words(span(edge[1]))} {verb} {_RELATION[kind]} {sheet.words(span(edge[0]))}"

    for edge, kind in right.items():
        fault, why = Fault.MISSED, _DEFINITION[kind]
        if edge in made:
            fault, why = Fault.KIND, f"{why} {_DEFINITION[made[edge]]}"
        elif edge[::-1] in made:
            fault, why = Fault.REVERSED, f"The larger event goes above. {why}"
        if made.get(edge) != kind:
            yield Mistake(fault, edge, (span(edge[0]), span(edge[1])), stated(edge, kind), why)
    for (parent, child), kind in made.items():
        if (parent, child) in right or (child, parent) in right:
            continue
        homes = " and ".join(stated((p, child), right[p, child]) for p in parents.get(child, ()))
        why = f"To cause or follow an event is not to belong to it. {_DEFINITION[kind]}"
        verb = "is not"
        if child in descendants(children, parent):
            verb, why = "is not directly", f"Link an event only to the nearest whole: {homes}."
        elif homes:
            why = f"In gold, {homes}."
        what = stated((parent, child), kind, verb)
        yield Mistake(Fault.EXTRA, (parent, child), (span(parent), span(child)), what, why)


def _prediction_mistakes(sheet: Sheet, solution: Solution, work: Work) -> Iterator[Mistake]:
    for pair, ruling, choice in zip(sheet.pairs, solution.rulings, work.choices, strict=True):
        if choice != ruling.right:
            spans = tuple(sheet.given.by_id[id_].span for id_ in pair)
            what = f"{' and '.join(map(sheet.words, spans))}: {sheet.options[ruling.right].title}"
            reasons = [ruling.reasons[index] for index in (choice, ruling.right) if index >= 0]
            what += f", not {sheet.options[choice].title}" if choice >= 0 else ""
            fault = Fault.SIEVE if choice >= 0 else Fault.BLANK
            yield Mistake(fault, (pair, choice), spans, what, " ".join(filter(None, reasons)))


def _hopper_words(sheet: Sheet, gold: Annotation, mention: Mention) -> str:
    return some_of([sheet.words(gold.by_id[id_].span) for id_ in gold.hopper_with(mention.id)], 5)


def _look_alike(sheet: Sheet, first: Mention, second: Mention) -> bool:
    return len({mention.span.text(sheet.text)[:4].casefold() for mention in (first, second)}) == 1


def _note(mention: Mention) -> str:
    return f" Gold's note: {mention.note}" if mention.note else ""
