"""What edits share: their shape, refusals that offer a way forward, and names for the history."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from corefcore.core.document import Annotation, Link, Span
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import some_of
from corefcore.workspace.corrections import Corrections

Outcome = tuple[Corrections, str]
Item = TypeVar("Item")


class Edit(Protocol):
    def apply(self, before: Corrections, text: str) -> Outcome:
        """The corrections after this edit, and a line for the history."""


@dataclass(frozen=True)
class Remedy:
    label: str
    edit: Edit


class Refusal(CorefcoreError):
    """An edit that would break the annotation, and edits that would do what was meant."""

    def __init__(self, message: str, remedies: Iterable[Remedy] = ()) -> None:
        super().__init__(message)
        self.remedies = tuple(remedies)


class Needless(Refusal):
    """What it asks for is so already, and so whatever was to follow it still makes sense."""


@dataclass(frozen=True)
class Several:
    """Edits made, and undone, as one."""

    edits: tuple[Edit, ...]

    def apply(self, before: Corrections, text: str) -> Outcome:
        lines = []
        for index, edit in enumerate(self.edits):
            try:
                before, line = edit.apply(before, text)
            except Refusal as refusal:
                earlier, later = self.edits[:index], self.edits[index + 1 :]
                remedies = (
                    Remedy(remedy.label, Several((*earlier, remedy.edit, *later)))
                    for remedy in refusal.remedies
                )
                raise Refusal(str(refusal), remedies) from None
            lines.append(line)
        return before, ". ".join(lines)


def require(annotation: Annotation, ids: Sequence[str]) -> None:
    if not ids:
        raise Refusal("Select a mention first.")
    for id_ in ids:
        if id_ not in annotation.by_id:
            raise Refusal(f"The mention {id_} no longer exists.")


def words_at(span: Span, text: str) -> str:
    if span.end > len(text):
        raise Refusal(f"The span {span.start},{span.end} runs past the end of the text.")
    return span.text(text)


def refuse_overwriting(
    what: str, now: str, seen: str | None, write: Callable[[str], Edit], new: str
) -> None:
    """Someone else's words must not be replaced by a person who never saw them."""
    if seen is not None and now not in (seen, new, ""):
        raise Refusal(
            f"While you typed, another tab changed the {what} to: {now}",
            [
                Remedy("Keep both", write(f"{now} / {new}" if new else now)),
                Remedy("Replace it with mine", write(new)),
            ],
        )


def mates(annotation: Annotation, *ids: str) -> tuple[str, ...]:
    """Every mention in the hoppers of these."""
    return plus((), (mate for id_ in ids for mate in annotation.hopper_with(id_)))


def plus(items: Iterable[Item], more: Iterable[Item]) -> tuple[Item, ...]:
    return tuple(dict.fromkeys([*items, *more]))


def quoted(annotation: Annotation, *ids: str) -> str:
    return some_of([f"“{annotation.by_id[id_].text or id_}”" for id_ in ids])


def link_in_words(annotation: Annotation, link: Link) -> str:
    return f"{quoted(annotation, link.child)} as a {link.kind} of {quoted(annotation, link.parent)}"
