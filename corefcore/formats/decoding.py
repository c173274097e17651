"""Bytes to text, lines and numbers: the one place that deals with encodings and line ends."""

import re
from collections.abc import Iterator

from corefcore.errors import CorefcoreError

_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_LINE_END = re.compile(r"\r*\n|\r")
_SURROGATE = re.compile("[\ud800-\udfff]")


class NotText(CorefcoreError):
    """The bytes are no text in any encoding that is read."""


def decode(data: bytes) -> str:
    """The text without its byte-order mark. Line ends stay, because offsets count them."""
    try:
        text: str | None = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:
        from charset_normalizer import from_bytes  # slow to import, and UTF-8 does not need it

        match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
        text = None if match is None else str(match).removeprefix("\ufeff")
    if text is None or "\0" in text:
        raise NotText("not a text file in UTF-8, UTF-16 or Windows-1252")
    return text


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


def one_line(text: str) -> str:
    return " ".join(text.split())


def shown(text: str) -> str:
    """A short quotation for a message."""
    return repr(text if len(text) <= 40 else text[:39] + "…")


def whole_number(text: str | None, what: str) -> int:
    digits = (text or "").strip()
    if not digits.isdecimal() or len(digits) > 12:
        raise CorefcoreError(f"{what} should be a whole number, not {shown(digits)}")
    return int(digits)
