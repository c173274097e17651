"""The browser's requests as edits. It names mentions and words, never offsets."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from corefcore.core.document import Link, Range, Span
from corefcore.workspace import edits
from corefcore.workspace.edits import Edit

Request = Mapping[str, Any]

_WORD = re.compile(r"&#?\w+;|[\w\u0300-\u036f]+")


def words_of(text: str) -> tuple[Range, ...]:
    """The units of selection. They need no parser, so any text can be annotated at once."""
    return tuple(match.span() for match in _WORD.finditer(text))


def span_of(words: Sequence[Range], chosen: Iterable[int]) -> Span:
    """Each run of neighbouring words makes one piece."""
    runs = groupby(enumerate(sorted(set(chosen))), key=lambda entry: entry[1] - entry[0])
    indexes = ([index for _, index in run] for _, run in runs)
    return Span(tuple((words[run[0]][0], words[run[-1]][1]) for run in indexes))


def plain_edit(request: Request, text: str) -> Edit:
    """The edits that need nothing but the request and the text."""
    ids = tuple(request.get("mentions", ()))

    def span() -> Span:
        return span_of(words_of(text), request["words"])

    def link() -> Link:
        return Link(request["kind"], request["parent"], request["child"])

    makers: dict[str, Callable[[], Edit]] = {
        "move": lambda: edits.Join(ids, request["target"]),
        "merge": lambda: edits.Join(ids, request["target"], whole=True),
        "split": lambda: edits.Split(ids),
        "name": lambda: edits.NameHopper(ids[0], request["name"]),
        "add": lambda: edits.AddMention(span(), request["subtype"], request["realis"]),
        "delete": lambda: edits.DeleteMentions(ids),
        "span": lambda: edits.SetSpan(ids[0], span()),
        "subtype": lambda: edits.SetSubtype(ids, request["subtype"]),
        "realis": lambda: edits.SetRealis(ids, request["realis"]),
        "note": lambda: edits.SetNote(ids[0], request["note"]),
        "link": lambda: edits.Several(
            tuple(edits.AddLink(Link(request["kind"], request["target"], id_)) for id_ in ids)
        ),
        "unlink": lambda: edits.RemoveLink(link()),
        "reverse": lambda: edits.ReverseLink(link()),
        "done": lambda: edits.MarkDone(request["done"]),
    }
    return makers[request["op"]]()
