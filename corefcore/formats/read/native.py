"""corefcore's own JSON."""

from itertools import chain
from typing import Any

from corefcore.core.document import Annotation, Document
from corefcore.formats.common.decoding import shown
from corefcore.formats.common.limits import MAX_MENTIONS, refuse_above
from corefcore.formats.common.quotes import fits, quotes_of
from corefcore.formats.common.reading import Reading
from corefcore.formats.common.records import Fields, checked
from corefcore.formats.common.sources import Source
from corefcore.formats.native import VERSIONS, document_from_dict
from corefcore.support.errors import CorefcoreError


def read(fields: Fields, default_id: str, source: Source, reading: Reading) -> None:
    version = checked(fields.get("version"), int, "version")
    fields = VERSIONS.upgrade(fields, version, "native JSON")
    for number, value in enumerate(checked(fields.get("documents"), list[Any], "documents"), 1):
        stated = value.get("id") if isinstance(value, dict) else None
        with reading.attempt(f"document {stated if isinstance(stated, str) else number}"):
            document = document_from_dict(value)
            _check_against_text(document, reading)
            reading.add(document)


def refuse_exercise(*_: Any) -> None:
    raise CorefcoreError("an exercise, or an answer to one; open it on the Exercises screen")


def _check_against_text(document: Document, reading: Reading) -> None:
    annotation = document.annotation or Annotation()
    refuse_above(MAX_MENTIONS, len(annotation.mentions), "mentions")
    for start, end in chain(
        *document.tokens, annotation.coverage or (), [document.headline or (0, 0)]
    ):
        if not 0 <= start <= end:
            raise CorefcoreError(f"a range runs from {start} to {end}")
    if not document.text:
        return
    quotes = [quote for mention in annotation.mentions for quote in quotes_of(mention)]
    ends = [span.end for span, _ in quotes] + [entity.span.end for entity in annotation.entities]
    ends += [end for sentence in document.tokens for _, end in sentence]
    if (last := max([*ends, *(document.headline or [0])])) > len(document.text):
        raise CorefcoreError(f"a span ends at {last}, but the text ends at {len(document.text)}")
    if wrong := [quote for quote in quotes if not fits(document.text, *quote)]:
        span, words = wrong[0]
        reading.warn(
            f"{len(wrong)} of the quoted spans differ from the text, such as {shown(words)} "
            f"at {span.start}; kept the offsets"
        )
