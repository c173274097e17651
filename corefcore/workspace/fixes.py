"""A place that another screen sends a person to, and the edit that would put it right.

Places are spans, since the ids of a run, of gold and of a layer are unrelated.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

import msgspec

from corefcore.core.document import UNTYPED, Annotation, Link, LinkKind, Mention, Range, Span
from corefcore.support.errors import CorefcoreError
from corefcore.workspace import edits
from corefcore.workspace.corrections import Corrections, hopper_edge
from corefcore.workspace.edits import Edit, Remedy, Several
from corefcore.workspace.edits.base import mates, quoted
from corefcore.workspace.review import Advice, Review


class Mend(StrEnum):
    """Two spans are the wrong and the right, the earlier and the later, or parent and child."""

    SHOW = "show"
    ADD = "add"
    DELETE = "delete"
    RETYPE = "retype"
    REALIS = "realis"
    RESPAN = "respan"
    JOIN = "join"
    SEPARATE = "separate"
    SUBEVENT = "subevent"
    MEMBER = "member"
    UNLINK = "unlink"


@dataclass(frozen=True)
class Fix:
    mend: Mend
    spans: tuple[Span, ...]
    subtype: str = ""
    realis: str = ""

    def to_query(self) -> str:
        pieces = [span.pieces for span in self.spans]
        return msgspec.json.encode((self.mend, pieces, self.subtype, self.realis)).decode()

    @classmethod
    def from_query(cls, query: str) -> Fix | None:
        """None if it makes no sense."""
        try:
            kind = tuple[Mend, list[tuple[Range, ...]], str, str]
            mend, pieces, subtype, realis = msgspec.json.decode(query, type=kind)
            return cls(mend, tuple(map(Span, pieces)), subtype, realis) if pieces else None
        except (ValueError, CorefcoreError):
            return None

    def mentions(self, annotation: Annotation) -> list[Mention | None]:
        """For each span, the mention that fits it best. Of two on a word, its subtype decides."""
        found: list[Mention | None] = []
        for span in self.spans:
            near = (m for m in annotation.mentions if m.span.shared(span))
            wanted = (
                {self.subtype, *(m.subtype for m in found if m)} if self.mend != Mend.RETYPE else ()
            )
            found.append(
                max(near, key=lambda m: (m.span == span, m.subtype in wanted), default=None)
            )
        return found

    def remedy(
        self, corrections: Corrections, text: str, advice: Advice, gold: Annotation | None
    ) -> Remedy | None:
        """The edit, in words. None if the layer needs none, or lacks a mention that it names."""
        now, span = corrections.annotation, self.spans[-1]
        found, subtype = self.mentions(now), self.subtype or UNTYPED
        if self.mend == Mend.ADD:
            there = any(m.span == span and self.subtype in ("", m.subtype) for m in now.mentions)
            label = f"Add “{span.text(text)}” as {subtype}"
            return None if there else Remedy(label, edits.AddMention(span, subtype, self.realis))
        first, last = found[0], found[-1]
        if first is None:
            return None
        ids, words = (first.id,), quoted(now, first.id)
        match self.mend:
            case Mend.DELETE:
                return Remedy(f"Delete {words}", edits.DeleteMentions(ids))
            case Mend.RETYPE if first.subtype != subtype:
                return Remedy(f"Make {words} {subtype}", edits.SetSubtype(ids, subtype))
            case Mend.REALIS if first.realis != self.realis:
                return Remedy(f"Make {words} {self.realis}", edits.SetRealis(ids, self.realis))
            case Mend.RESPAN if first.span != span:
                return Remedy(
                    f"Change {words} to “{span.text(text)}”", edits.SetSpan(first.id, span)
                )
        if last is None or last is first:
            return None
        other, together = quoted(now, last.id), now.corefer(first.id, last.id)
        match self.mend:
            case Mend.JOIN if not together:
                return Remedy(f"Join {other} and {words}", edits.AcceptLink(last.id, first.id))
            case Mend.SEPARATE if together:
                return Remedy(
                    f"Part {other} from {words}", _parting(corrections, first, last, advice, gold)
                )
            case Mend.SUBEVENT | Mend.MEMBER | Mend.UNLINK:
                return self._relinking(now, first.id, last.id)
        return None

    def _relinking(self, now: Annotation, parent: str, child: str) -> Remedy | None:
        ends = now.hopper_of[parent], now.hopper_of[child]
        forward = [link for link in now.links if hopper_edge(now, link)[1:] == ends]
        backward = [link for link in now.links if hopper_edge(now, link)[1:] == ends[::-1]]
        words = quoted(now, child), quoted(now, parent)
        if self.mend == Mend.UNLINK:
            label = "Remove the link from {} to {}".format(*words)
            return Remedy(label, edits.RemoveLink(forward[0])) if forward else None
        kind: LinkKind = "member" if self.mend == Mend.MEMBER else "subevent"
        if any(link.kind == kind for link in forward):
            return None
        edit = Several((*map(edits.RemoveLink, backward), edits.AddLink(Link(kind, parent, child))))
        return Remedy(f"Make {words[0]} a {kind} of {words[1]}", edit)


def _parting(
    corrections: Corrections,
    earlier: Mention,
    later: Mention,
    advice: Advice,
    gold: Annotation | None,
) -> Edit:
    """With `later` go its mates in gold; or, without gold, those that were linked through it."""
    now = corrections.annotation
    twin = next((m for m in gold.mentions if m.span == later.span), None) if gold else None
    if gold is None or twin is None:
        return Review(corrections, advice).answer("coreference", later.id, earlier.id, yes=False)
    spans = {gold.by_id[id_].span for id_ in mates(gold, twin.id)}
    followers = tuple(id_ for id_ in mates(now, later.id) if now.by_id[id_].span in spans)
    return edits.RejectLink(later.id, earlier.id, followers)
