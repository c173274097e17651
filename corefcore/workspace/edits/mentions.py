"""Edits to mentions themselves: their existence, span, subtype, realis and note."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from functools import partial

from corefcore.core.document import (
    UNTYPED,
    Annotation,
    Layer,
    Link,
    Mention,
    Span,
    label_key,
)
from corefcore.support.wording import free_name
from corefcore.workspace.corrections import Corrections, mention_key
from corefcore.workspace.edits.base import (
    Outcome,
    Refusal,
    Remedy,
    Several,
    mates,
    plus,
    quoted,
    refuse_overwriting,
    require,
    words_at,
)
from corefcore.workspace.edits.splitting import Split


def new_id(span: Span, taken: Container[str]) -> str:
    return free_name(f"e{span.start}", taken.__contains__)


@dataclass(frozen=True)
class AddMention:
    span: Span
    subtype: str = UNTYPED
    realis: str = ""

    def apply(self, before: Corrections, text: str) -> Outcome:
        id_ = new_id(self.span, before.annotation.by_id)
        words = words_at(self.span, text)
        after = with_mentions(
            before, [Mention(id_, self.span, words, _subtype(self.subtype), self.realis)]
        )
        return after, f"Added “{words}” as {self.subtype}"


@dataclass(frozen=True)
class DeleteMentions:
    """The hopper keeps its name and links for as long as it keeps a mention."""

    mentions: tuple[str, ...]

    def apply(self, before: Corrections, text: str) -> Outcome:
        old = before.annotation
        require(old, self.mentions)
        new = old.keeping(old.by_id.keys() - set(self.mentions))

        def heir(id_: str) -> str:
            return next((m for m in (id_, *mates(old, id_)) if m in new.by_id), id_)

        def inherited(links: tuple[Link, ...]) -> tuple[Link, ...]:
            return plus((), (replace(k, parent=heir(k.parent), child=heir(k.child)) for k in links))

        stated = replace(
            before,
            removed=plus(before.removed, (mention_key(old.by_id[id_]) for id_ in self.mentions)),
            required_links=inherited(before.required_links),
            forbidden_links=inherited(before.forbidden_links),
        )
        return stated.with_annotation(new), f"Deleted {quoted(old, *self.mentions)}"


@dataclass(frozen=True)
class SetSpan:
    mention: str
    span: Span

    def apply(self, before: Corrections, text: str) -> Outcome:
        old = before.annotation
        require(old, [self.mention])
        changed = replace(old.by_id[self.mention], span=self.span, text=words_at(self.span, text))
        if any(old.by_id[m].span == self.span for m in mates(old, changed.id) if m != changed.id):
            raise _duplicate(old, changed)
        line = f"Changed {quoted(old, self.mention)} to “{changed.text}”"
        return with_mentions(before, [changed]), line


@dataclass(frozen=True)
class SetSubtype:
    """`mixed` lets a hopper end up with more than one subtype."""

    mentions: tuple[str, ...]
    subtype: str
    mixed: bool = False

    def apply(self, before: Corrections, text: str) -> Outcome:
        old, subtype = before.annotation, _subtype(self.subtype)
        require(old, self.mentions)
        after = with_mentions(
            before, [replace(old.by_id[m], subtype=subtype) for m in self.mentions]
        )
        others = [
            id_
            for id_ in mates(old, *self.mentions)
            if label_key(after.annotation.by_id[id_].subtype) != label_key(subtype)
        ]
        if others and not self.mixed:
            raise self._clash(old, others)
        return after, f"Made {quoted(old, *self.mentions)} {subtype}"

    def _clash(self, old: Annotation, others: list[str]) -> Refusal:
        chosen = quoted(old, *self.mentions)
        splits = (Split((id_,)) for id_ in self.mentions if len(mates(old, id_)) > 1)
        one_hopper = len({old.hopper_of[id_] for id_ in self.mentions}) == 1
        apart = (Split(self.mentions),) if one_hopper else tuple(splits)
        return Refusal(
            f"A hopper has one subtype, and {chosen} shares one with {quoted(old, *others)} "
            f"({old.by_id[others[0]].subtype}).",
            [
                Remedy(
                    f"Make the whole hopper {self.subtype}",
                    replace(self, mentions=mates(old, *self.mentions)),
                ),
                Remedy(f"Split {chosen} off, and change only that", Several((*apart, self))),
                Remedy("Change only that, and keep the hopper", replace(self, mixed=True)),
            ],
        )


@dataclass(frozen=True)
class SetRealis:
    mentions: tuple[str, ...]
    realis: str

    def apply(self, before: Corrections, text: str) -> Outcome:
        old = before.annotation
        require(old, self.mentions)
        after = with_mentions(
            before, [replace(old.by_id[m], realis=self.realis) for m in self.mentions]
        )
        return after, f"Set the realis of {quoted(old, *self.mentions)} to {self.realis or 'none'}"


@dataclass(frozen=True)
class SetNote:
    """`seen` is the note that the person began from."""

    mention: str
    note: str
    seen: str | None = None

    def apply(self, before: Corrections, text: str) -> Outcome:
        old, note = before.annotation, self.note.strip()
        require(old, [self.mention])
        now = old.by_id[self.mention].note
        refuse_overwriting("note", now, self.seen, partial(SetNote, self.mention), note)
        after = with_mentions(before, [replace(old.by_id[self.mention], note=note)])
        words = quoted(old, self.mention)
        return after, f"Noted on {words}: {note}" if note else f"Removed the note on {words}"


def with_mentions(before: Corrections, changed: Iterable[Mention]) -> Corrections:
    """Add or replace mentions. They are pinned, and what they used to be is remembered."""
    old, by_id = before.annotation, {mention.id: mention for mention in changed}
    mentions = {**old.by_id, **by_id}
    layers: set[Layer] = set()
    former = []
    spans = {mention.span for mention in by_id.values()}
    counts = Counter(mention_key(m) for m in mentions.values() if m.span in spans)
    for mention in by_id.values():
        was = old.by_id.get(mention.id)
        if was is None or mention_key(was) != mention_key(mention):
            former += [mention_key(was)] if was else []
            if counts[mention_key(mention)] > 1:
                raise _duplicate(old, mention)
        if mention.subtype != (was.subtype if was else UNTYPED):
            layers.add("types")
        if mention.realis != (was.realis if was else ""):
            layers.add("realis")
    keys = {mention_key(mention) for mention in by_id.values()}
    return replace(
        before,
        annotation=replace(old, mentions=tuple(mentions.values()), layers=old.layers | layers),
        pinned=plus(before.pinned, by_id),
        removed=tuple(key for key in plus(before.removed, former) if key not in keys),
    )


def _duplicate(old: Annotation, mention: Mention) -> Refusal:
    remedy = Remedy("Delete this one, and keep the other", DeleteMentions((mention.id,)))
    message = f"There is already a {mention.subtype} mention on “{mention.text}”."
    return Refusal(message, [remedy] if mention.id in old.by_id else [])


def _subtype(name: str) -> str:
    if not label_key(name):
        raise Refusal("A subtype needs a name, such as Conflict.Attack.")
    return name.strip()
