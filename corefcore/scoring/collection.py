"""A system's documents against gold's: what is scored, and what is left out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Literal, get_args

from corefcore.core.document import UNTYPED, Annotation, Document, Mention, Span, label_key
from corefcore.core.forest import with_direct_links
from corefcore.core.labels import RICH_ERE_SUBTYPES
from corefcore.formats import in_same_units
from corefcore.scoring.comparison import Comparison
from corefcore.scoring.counts import Scores
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import counted, some_of

Match = Literal["exact", "head"]
MATCHES: tuple[Match, ...] = get_args(Match)
SameHead = Callable[[Document, Span, Span], bool]


@dataclass(frozen=True)
class Rules:
    """How to score. The defaults are the official scorer's; docs/metrics.md has each one."""

    ignore_types: bool = False
    typed_only: bool = False
    singletons: bool = True
    match: Match = "exact"
    direct_links: bool = False

    def __post_init__(self) -> None:
        if self.match not in MATCHES:
            raise CorefcoreError(f"match must be 'exact' or 'head', not {self.match!r}")

    def for_gold(self, golds: Iterable[Annotation]) -> Rules:
        """Where nobody marked events outside the ontology, finding one is no error."""
        marks_others = UNTYPED in _subtypes(gold for gold in golds if "types" in gold.layers)
        return self if marks_others else replace(self, typed_only=True)


OFFICIAL = Rules()


@dataclass(frozen=True, eq=False)
class Key:
    """One document's gold, in the labels of the system that it is to judge."""

    document: Document
    gold: Annotation
    rules: Rules = OFFICIAL
    same_head: SameHead | None = None

    @property
    def typed(self) -> bool:
        return "types" in self.gold.layers and not self.rules.ignore_types

    @property
    def skips_untyped(self) -> bool:
        return self.typed and self.rules.typed_only

    def scored(self, annotation: Annotation) -> Annotation:
        """Only what gold could have had."""
        kept: Sequence[Mention] = annotation.mentions
        if self.skips_untyped:
            kept = [mention for mention in kept if mention.subtype != UNTYPED]
        if self.gold.coverage is not None:
            kept = [mention for mention in kept if self.gold.covers(mention.span)]
        if len(kept) < len(annotation.mentions):
            annotation = annotation.keeping(mention.id for mention in kept)
        return with_direct_links(annotation) if self.rules.direct_links else annotation

    @cached_property
    def scored_gold(self) -> Annotation:
        gold = self.scored(self.gold)  # which applies the coverage once and for all
        return gold if gold.coverage is None else replace(gold, coverage=None)

    def compare(self, scored: Annotation) -> Comparison:
        same_head = None
        if self.rules.match == "head" and self.same_head:
            same_head = partial(self.same_head, self.document)
        return Comparison(
            self.scored_gold, scored, not self.typed, self.rules.singletons, same_head
        )


Answer = tuple[Key, Annotation | None]  # None for a document that the system lacks


def paired(
    gold: Iterable[Document],
    system: Iterable[Document],
    rules: Rules = OFFICIAL,
    same_head: SameHead | None = None,
) -> list[Answer]:
    """Each annotated gold document with the system's answer, in the same units and labels."""
    gold, system = in_same_units(gold, system)
    golds = [(d, d.annotation) for d in gold if d.annotation]
    if not golds:
        raise CorefcoreError("no gold document has annotation to score against")
    ids = {document.id for document, _ in golds}
    answers = {d.id: d.annotation for d in system if d.annotation and d.id in ids}
    rules = rules.for_gold(annotation for _, annotation in golds)
    if answers and not any("types" in answer.layers for answer in answers.values()):
        rules = replace(rules, ignore_types=True)
    elif _is_rich_ere(answers.values()) and not _is_rich_ere(gold for _, gold in golds):
        from corefcore.core.ontology import rich_ere

        golds = [(document, rich_ere().adapt(annotation)) for document, annotation in golds]
    return [(Key(d, annotation, rules, same_head), answers.get(d.id)) for d, annotation in golds]


def score(
    gold: Iterable[Document],
    system: Iterable[Document],
    rules: Rules = OFFICIAL,
    same_head: SameHead | None = None,
) -> Scores:
    """Pool the scores of the annotated gold documents. One that the system lacks is empty."""
    answers = paired(gold, system, rules, same_head)
    answers.sort(key=lambda answer: answer[0].document.id)  # a sum of floats heeds their order
    scores = (key.compare(key.scored(own or Annotation())).scores() for key, own in answers)
    return replace(Scores.total(scores), notes=tuple(notes_on(answers)))


def notes_on(answers: Sequence[Answer]) -> Iterator[str]:
    """What was left out of the scores, and what counts against them unfairly."""
    keys, rules = [key for key, _ in answers], answers[0][0].rules
    if absent := sum(answer is None for _, answer in answers):
        yield f"This run lacks {absent:,} of the documents; they count as empty."
    if any(key.gold.coverage is not None for key in keys):
        yield "Gold covers only some sentences, and only those are scored."
    if rules.ignore_types and any("types" in key.gold.layers for key in keys):
        yield "Types are ignored: mentions match on their spans alone."
    if not rules.singletons:
        yield "Singletons are left out of the coreference scores, on both sides."
    if rules.match == "head":
        yield "Mentions match where they have the same head word."
    yield from _label_notes([(key, own or Annotation()) for key, own in answers if key.typed])
    golds = [key.scored_gold for key in keys]
    if implied := sum(len(gold.links) - len(with_direct_links(gold).links) for gold in golds):
        yield (
            f"{implied:,} of gold's hierarchy links follow from others, and are scored as given; "
            "the option for direct links leaves them out."
        )


def _label_notes(answers: Sequence[tuple[Key, Annotation]]) -> Iterator[str]:
    if not answers:
        return
    theirs = _subtypes(key.gold for key, _ in answers)
    ours = _subtypes(answer for _, answer in answers)
    used = set(map(label_key, theirs))
    own = _subtypes(key.document.annotation or key.gold for key, _ in answers)
    if renamed := sum(count for name, count in own.items() if label_key(name) not in used):
        yield f"Gold's subtypes are mapped onto the system's, for {counted(renamed, 'mention')}."
    if answers[0][0].skips_untyped and (ours[UNTYPED] or theirs[UNTYPED]):
        yield (
            f"Events outside the subtypes ({UNTYPED}) are not scored: "
            f"{ours[UNTYPED]:,} system and {theirs[UNTYPED]:,} gold mentions are left out."
        )
    elif theirs[UNTYPED] and ours and not ours[UNTYPED]:
        yield (
            f"The system has no {UNTYPED} mentions, so gold's {theirs[UNTYPED]:,} count as missed; "
            "the option for typed events only leaves them out."
        )
    foreign = {n: c for n, c in ours.most_common() if n != UNTYPED and label_key(n) not in used}
    if foreign:
        yield (
            "Subtypes that this gold never uses count as errors: "
            f"{some_of([f'{name} ({count:,})' for name, count in foreign.items()])}."
        )


def _subtypes(annotations: Iterable[Annotation]) -> Counter[str]:
    return Counter([m.subtype for annotation in annotations for m in annotation.mentions])


def _is_rich_ere(annotations: Iterable[Annotation]) -> bool:
    used = set(map(label_key, _subtypes(annotations)))
    return bool(used) and used <= set(map(label_key, (*RICH_ERE_SUBTYPES.values(), UNTYPED)))
