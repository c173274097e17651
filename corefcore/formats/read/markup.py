"""LDC-style newswire and forum markup. It need not be well formed; its tags stay in the text."""

import re

from corefcore.core.document import Document
from corefcore.formats.common.reading import Reading
from corefcore.formats.common.sources import Source

_OPENING = re.compile(r"<doc(?:\s[^<>]*)?>", re.IGNORECASE)
_ID = re.compile(
    r"""<doc\s(?:[^<>]*\s)?id\s*=\s*["']?([^"'<>\s]+)|<doc(?:id|no)>\s*([^<>\s]+)""", re.IGNORECASE
)


def read(source: Source, reading: Reading) -> None:
    starts = [found.start() for found in _OPENING.finditer(source.text)]
    if len(starts) < 2:
        reading.add(Document(_stated_id(source.text) or source.stem, source.text))
        return
    for number, (start, end) in enumerate(zip(starts, [*starts[1:], None], strict=True), 1):
        with reading.attempt(f"document {number}"):
            text = source.text[start:end]
            reading.add(Document(_stated_id(text) or f"{source.stem}-{number}", text))


def _stated_id(text: str) -> str:
    found = _ID.search(text)
    return found[1] or found[2] if found else ""
