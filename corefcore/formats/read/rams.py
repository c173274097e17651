"""RAMS JSON Lines: one typed trigger in a few sentences, and its arguments."""

import re

from msgspec import Struct

from corefcore.core.document import Argument, Document, Mention
from corefcore.formats.common.reading import Reading
from corefcore.formats.common.records import Fields, Offset, checked
from corefcore.formats.common.sources import Source
from corefcore.formats.common.tokens import TokenText

_Ends = tuple[Offset, Offset]


class _Example(Struct):
    sentences: list[list[str]]
    evt_triggers: list[tuple[Offset, Offset, list[tuple[str, float]]]]
    doc_key: str = ""
    gold_evt_links: tuple[tuple[_Ends, _Ends, str], ...] = ()
    source_url: str = ""


def read(fields: Fields, default_id: str, source: Source, reading: Reading) -> None:
    example, draft = checked(fields, _Example), reading.draft()
    words = TokenText(example.sentences)
    for number, (first, last, labels) in enumerate(example.evt_triggers, 1):
        arguments = tuple(
            Argument(re.sub(r"^evt\d+arg\d+", "", role).capitalize(), words.through(*filler))
            for trigger, filler, role in example.gold_evt_links
            if trigger == (first, last)
        )
        subtype = labels[0][0].removesuffix(".n/a") if labels else ""
        draft.mention(Mention(f"E{number}", words.through(first, last), "", subtype, "", arguments))
    annotation = draft.finish(words.text, ("mentions", "types", "arguments"))
    metadata = {"source_url": example.source_url} if example.source_url else {}
    id_ = example.doc_key or default_id
    reading.add(Document(id_, words.text, annotation, None, (0, 0), words.sentences, metadata))
