"""Brings a system's annotation onto gold's offsets, whatever each file counted in."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from itertools import chain

from corefcore.core.document import Annotation, Argument, Document, Range, Span
from corefcore.formats.common.offsets import counts_tokens, first_token, in_tokens, names_ids
from corefcore.formats.common.quotes import fits
from corefcore.formats.common.tokens import TAG, is_markup, touched
from corefcore.support.errors import CorefcoreError
from corefcore.support.files import composed
from corefcore.support.wording import some_of

Warn = Callable[[str], object]
_INK = r"(\S)"
_LETTERS = r"-[LR][RSC]B-|&#?\w+;|([^\W_])"  # without what tokenisers escape


def in_same_units(
    gold: Iterable[Document], system: Iterable[Document], warn: Warn = bool
) -> tuple[list[Document], list[Document]]:
    """Both sides, ready to score. Raises where a document's two sides cannot be compared.

    Gold stays as it is, unless both sides have to count tokens, as TBF's token offsets do.
    """
    golds = {document.id: document for document in gold}
    answers = {document.id: document for document in system}
    systems = {
        id_: answers[own] if own == id_ else replace(answers[own], id=id_)
        for own, id_ in gold_ids(golds, answers).items()
    }
    for id_ in [id_ for id_ in golds if id_ in systems]:
        golds[id_], systems[id_] = _paired(golds[id_], systems[id_], warn)
    return list(golds.values()), list(systems.values())


def gold_ids(gold: Collection[str], system: Iterable[str]) -> dict[str, str]:
    """For each of the system's ids, that of the gold document which it answers; else itself.

    jsonlines calls the second part of `a` `a_1`, CoNLL `a-part1`; some tools keep `.xml`.
    """

    def bare(id_: str) -> str:
        return re.sub(r"(\.xml|\.txt)+$", "", composed(id_))

    def with_parts(id_: str) -> set[str]:
        return {bare(id_), re.sub(r"_(\d+)$", r"-part\1", composed(id_)).removesuffix("-part0")}

    found, known = {id_: id_ for id_ in system}, set(gold)
    unanswered = {id_: None for id_ in gold if id_ not in found}
    wanted = {name: id_ for id_ in unanswered for name in with_parts(id_)}
    for id_ in [id_ for id_ in found if id_ not in known]:
        choices = [wanted.get(bare(id_)), *sorted(with_parts(id_))]
        if match := next((choice for choice in choices if choice in unanswered), None):
            del unanswered[match]
            found[id_] = match
    return found


def placed_on(host: Document, other: Document, warn: Warn = bool) -> Document | None:
    """The host with the other's annotation, if that can be shown to be about the host's text."""
    annotation = other.annotation
    if annotation is None or not host.text or counts_tokens(other):
        return None
    if names_ids(other):
        return replace(host, annotation=_by_id(host, annotation, warn))
    if other.text != host.text and (units := _same_units(host, other)):
        return replace(host, annotation=_moved(annotation, *units, host.text))
    if other.text == host.text or _quotes_fit(host, annotation):
        return replace(host, annotation=annotation)
    return None


def is_respaced(first: Document, second: Document) -> bool:
    """Whether their texts differ in white space at most."""
    return "".join(first.text.split()) == "".join(second.text.split())


def _paired(gold: Document, system: Document, warn: Warn) -> tuple[Document, Document]:
    pair, name = (gold, system), f"document {gold.id}"
    if names_ids(gold) and not names_ids(system):
        raise CorefcoreError(f"{name}: gold names its mentions by id alone, as a prediction does")
    if names_ids(system):
        by_id = _by_id(gold, system.annotation or Annotation(), warn)
        return gold, replace(gold, annotation=by_id)
    if not all(d.annotation and d.annotation.mentions for d in pair):
        return pair
    if _number_tokens_alike(gold, system):
        return _in_own_tokens(gold), _in_own_tokens(system)
    if any(map(counts_tokens, pair)):
        raise CorefcoreError(
            f"{name}: one side counts tokens and the other characters; put the token table "
            f"{gold.id}.tab beside a TBF file, or the corpus's XML beside a list of mentions"
        )
    if gold.text == system.text or not gold.text or not (system.text or system.tokens):
        return pair
    if placed := placed_on(gold, system):
        return gold, placed
    if gold.tokens and system.tokens and system.text:
        ours, theirs = _tokens(gold), _tokens(system)
        warn(f"{name}: compared by position, but gold has {len(ours):,} tokens and the system "
             f"{len(theirs):,}")  # fmt: skip
        return _in_own_tokens(gold), _in_own_tokens(system)
    if system.text and (gold.tokens or system.tokens):
        raise CorefcoreError(
            f"{name}: one side is split into tokens that do not spell the other's text, so their "
            "offsets cannot be compared"
        )
    return pair


def _number_tokens_alike(gold: Document, system: Document) -> bool:
    """A side without a token table is taken to count the other's tokens."""
    pair = gold, system
    if not all(counts_tokens(d) or first_token(d) is not None for d in pair):
        return False
    ours, theirs = _tokens(gold), _tokens(system)
    if any(map(counts_tokens, pair)) or ours == theirs:
        return True
    has_one_text = bool(gold.text) and gold.text == system.text
    return len(ours) == len(theirs) and not has_one_text


def _tokens(document: Document) -> list[Range]:
    return list(chain.from_iterable(document.tokens))


def _in_own_tokens(document: Document) -> Document:
    if counts_tokens(document):
        return document
    return in_tokens(document, _tokens(document), first_token(document) or 0)


def _same_units(host: Document, other: Document) -> tuple[list[Range], list[Range]] | None:
    """Stretches of the other's text and of the host's that stand for each other, in order."""

    def alike(pattern: str) -> tuple[list[Range], list[Range]] | None:
        (theirs, their_text), (ours, our_text) = (_found(pattern, d.text) for d in (other, host))
        return (theirs, ours) if our_text and their_text == our_text else None

    theirs, ours = _tokens(other), _tokens(host)
    by_position = (theirs, ours) if ours and len(theirs) == len(ours) else None
    return alike(_INK) or by_position or alike(_LETTERS)


def _found(pattern: str, text: str) -> tuple[list[Range], str]:
    matches = re.finditer(f"{TAG}|{pattern}" if is_markup(text) else pattern, text)
    ranges = [match.span() for match in matches if match[1]]
    return ranges, "".join(text[start] for start, _ in ranges)


def _quotes_fit(host: Document, annotation: Annotation) -> bool:
    return all(fits(host.text, mention.span, mention.text) for mention in annotation.mentions)


def _moved(
    annotation: Annotation, theirs: Sequence[Range], ours: Sequence[Range], text: str
) -> Annotation:
    def piece(old: Range) -> Range:
        units = touched(theirs, old)
        first = min(units.start, len(ours) - 1)
        start, end = ours[first][0], ours[max(first, units.stop - 1)][1]
        return start, max(end, start + 1)

    def span(old: Span) -> Span:
        return Span(tuple(map(piece, old.pieces)))

    def argument(old: Argument) -> Argument:
        new = span(old.span)
        return replace(old, span=new, text=new.text(text), head=old.head and span(old.head))

    mentions = tuple(
        replace(
            m,
            span=(to := span(m.span)),
            text=to.text(text),
            arguments=tuple(map(argument, m.arguments)),
        )
        for m in annotation.mentions
    )
    entities = tuple(replace(entity, span=span(entity.span)) for entity in annotation.entities)
    coverage = annotation.coverage and tuple(map(piece, annotation.coverage))
    return replace(annotation, mentions=mentions, entities=entities, coverage=coverage)


def _by_id(host: Document, answer: Annotation, warn: Warn) -> Annotation:
    """The host's mentions, grouped as the answer says. Those that it leaves out are singletons."""
    gold = host.annotation or Annotation()
    if unknown := [mention.id for mention in answer.mentions if mention.id not in gold.by_id]:
        warn(f"document {host.id}: ignored mention ids that gold lacks: {some_of(unknown)}")
    answer = answer.keeping(gold.by_id)
    links = {
        (k.kind, answer.hopper_of[k.parent], answer.hopper_of[k.child]): k for k in answer.links
    }
    layers = answer.layers | (gold.layers & {"types", "realis"})
    return Annotation(gold.mentions, answer.hoppers, tuple(links.values()), layers=layers)
