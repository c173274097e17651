"""Bytes to text, lines and numbers: the one place that deals with encodings and line ends."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator

from corefcore.support.errors import CorefcoreError

_LINE_END = re.compile(r"\r*\n|\r")
_SURROGATE = re.compile("[\ud800-\udfff]")


class NotText(CorefcoreError):
    """The bytes are no text in any encoding that is read."""


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text without its byte-order mark, and what to tell the user if it is not UTF-8.

    Line ends stay, because offsets count them.
    """
    text, used = _as_stated(data, encoding) if encoding else _as_found(data)
    if "\0" in text:  # a stray zero is an export's padding
        if used not in (encoding, "utf-8") or text.count("\0") * 10 > len(text):
            raise NotText("not a text file, or UTF-16 without its mark (see --encoding)")
        text = text.replace("\0", " ")
    if used in (encoding, "utf-8"):
        return text, ""
    if used.startswith("utf-"):
        return text, f"read as {used.upper()}"
    before = split_lines(data.decode("utf-8", "replace").partition("\ufffd")[0])
    place = f"line {len(before)}, column {len(before[-1]) + 1}"
    return text, (
        f"read as {used.title()}, as a byte at {place} is not UTF-8; "
        "if any letters look wrong, mend it or name the --encoding"
    )


def _as_found(data: bytes) -> tuple[str, str]:
    if (bare := data.removeprefix(BOM_UTF8)).isascii():  # spares most runs of `score` the import
        return bare.decode("ascii"), "utf-8"
    from bs4.dammit import UnicodeDammit

    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "mac-roman"])
    return found.unicode_markup or "", found.original_encoding or ""


def _as_stated(data: bytes, encoding: str) -> tuple[str, str]:
    try:
        return encodable(data.decode(encoding).removeprefix("\ufeff")), encoding
    except UnicodeError as error:
        before = data[: getattr(error, "start", 0)].decode(encoding, "replace")
        raise NotText(
            f"line {len(split_lines(before))}: not text in the encoding {encoding}"
        ) from None


def check_encoding(name: str | None) -> None:
    try:
        "x".encode(name or "utf-8")
    except (LookupError, ValueError):
        raise CorefcoreError(
            f"{shown(name or '')} is no encoding; try utf-8, utf-16, windows-1252 or shift-jis"
        ) from None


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


def probability(text: str) -> float | None:
    return float(text) if re.fullmatch(r"0(\.\d+)?|1(\.0+)?|\d(\.\d+)?e-\d+", text) else None
