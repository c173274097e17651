"""Bytes to text, lines and numbers: the one place that deals with encodings and line ends."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE, BOM_UTF32_LE
from collections.abc import Iterator
from contextlib import suppress

from corefcore.support.errors import CorefcoreError

_LINE_END = re.compile(r"\r*\n|\r")
_SURROGATE = re.compile("[\ud800-\udfff]")


class NotText(CorefcoreError):
    """The bytes are no text in any encoding that is read."""


def decode(data: bytes) -> str:
    """The text without its byte-order mark. Line ends stay, because offsets count them."""
    for encoding in _encodings(data):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if text.count("\0") * 10 <= len(text):  # a stray zero is an export's padding
                return text.replace("\0", " ")
    raise NotText("not a text file in UTF-8, UTF-16 or Windows-1252")


def _encodings(data: bytes) -> list[str]:
    if data.startswith((BOM_UTF32_LE, BOM_UTF32_BE)):
        return ["utf-32"]
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return ["utf-16"]
    if 0 not in data:
        return ["utf-8-sig", "cp1252"]
    # Without a mark, English in UTF-16 shows by a zero in every other byte.
    zeros = {"utf-16-be": data[::2].count(0), "utf-16-le": data[1::2].count(0)}
    return ["utf-8-sig", *(name for name, count in zeros.items() if count * 4 > len(data))]


def encodable(text: str) -> str:
    """Half a surrogate pair, which JSON and file names allow, cannot be stored or shown."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The trimmed lines that are not blank, numbered as an editor numbers them."""
    for number, line in enumerate(split_lines(text), 1):
        if trimmed := line.strip().lstrip("\ufeff"):  # files joined with `cat` keep their marks
            yield number, trimmed


def split_lines(text: str) -> list[str]:
    return _LINE_END.split(text) if "\r" in text else text.split("\n")


def shown(text: str) -> str:
    """A short quotation for a message."""
    return repr(text if len(text) <= 40 else text[:39] + "…")


def whole_number(text: str | None, what: str) -> int:
    digits = (text or "").strip()
    if not digits.isdecimal() or len(digits) > 12:
        raise CorefcoreError(f"{what} should be a whole number, not {shown(digits)}")
    return int(digits)
