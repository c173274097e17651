"""Tells a file's format from its content, and from its extension only where that cannot."""

import re

from corefcore.formats.common.articles import (
    DATE_FIELDS,
    ID_FIELDS,
    TEXT_FIELDS,
    TITLE_FIELDS,
    fields_among,
)
from corefcore.formats.common.decoding import NotText
from corefcore.formats.common.sources import Source
from corefcore.formats.registry import FILE_READERS, MARKUP, PLAIN, TABLE, FileReader, Turn
from corefcore.support.errors import CorefcoreError

PAPERWORK = FileReader("")
_HEAD = 20_000
_PAPERWORK_NAMES = re.compile(
    r"\d*_?read_?me([-_. ].*)?|licen[cs]e(data)?|copying|copyright|changelog|citation",
    re.IGNORECASE,
)
_AUXILIARY = {".dtd", ".xsd", ".conf", ".tab", ".txt.tab"}
_PROSE = (".txt", ".cmp.txt", ".text", ".md", "")
_KNOWN = (".txt", ".xml", *(suffix for reader in FILE_READERS for suffix in reader.suffixes))


def detect(source: Source) -> FileReader | None:
    """The reader of this file; PAPERWORK for a README or the like; None if it is unknown."""
    by_suffix = next((r for r in FILE_READERS if source.suffix.endswith(r.suffixes)), None)
    if by_suffix and by_suffix.turn is Turn.NEEDS_TEXT:  # it may be empty
        return by_suffix
    paperwork = not source.named and _PAPERWORK_NAMES.fullmatch(source.stem)
    if source.suffix in _AUXILIARY or (paperwork and source.suffix in _PROSE):
        return PAPERWORK
    expected = source.named or source.suffix.endswith(_KNOWN)
    try:
        if source.data.startswith((b"%PDF-", b"{\\rtf", b"\x1f\x8b")):
            raise NotText("a PDF, RTF or gzip file; save it as plain text, or unpack it")
        head = source.text.lstrip()[:_HEAD].replace("\r", "\n")
    except NotText:
        if expected:
            raise
        return None
    if not head and source.suffix not in (*_PROSE, ".tbf"):
        if expected:
            raise CorefcoreError("the file is empty")
        return PAPERWORK
    if head.startswith("<") and (dialect := _xml_dialect(source, head)):
        return dialect
    head = re.sub(r"\n\s+", "\n", head) + "\n"
    marked = (reader for reader in FILE_READERS if reader.mark and re.search(reader.mark, head))
    if known := next(marked, by_suffix):
        return known
    if source.suffix.endswith(".xml") or head.startswith("<?xml"):
        raise CorefcoreError("not Rich ERE, CAT, HiEve or UIMA XML, nor newswire or forum markup")
    if any(map(_is_header, head.split("\n", 5)[:5])):
        return TABLE
    return PLAIN if source.named or source.suffix in _PROSE else None


def holds_annotation(source: Source) -> bool:
    """Whether an XML file is a corpus's annotation, and so not the source text of another."""
    try:
        reader = detect(source) if source.suffix == ".xml" else None
    except CorefcoreError:
        return False
    return reader is not None and reader is not MARKUP and bool(reader.root or reader.element)


def _xml_dialect(source: Source, head: str) -> FileReader | None:
    if "<!ENTITY" in head:
        raise CorefcoreError("the XML declares entities, which are never expanded")
    root = re.search(r"<(?:\w+:)?([A-Za-z][\w-]*)", re.sub(r"(?s)<!--.*?-->", "", head))
    name = root[1].lower() if root else ""
    if name == "typesystemdescription":
        return PAPERWORK
    rooted = (reader for reader in FILE_READERS if name and reader.root == name)
    marked = (r for r in FILE_READERS if r.element and re.search(r.element, source.text, re.I))
    return next(rooted, None) or next(marked, None)


def _is_header(line: str) -> bool:
    """Whether a line of a text file names a table's columns, as "Call, text, repeat" does not."""
    cells = [cell.strip(' "') for cell in re.split(r"[\t,;]|(?<! )\|(?! )", line)]
    if len(cells) < 2 or not all(re.fullmatch(r"[\w ]{0,30}(?:\(\w+\))?", cell) for cell in cells):
        return False
    others = fields_among(cells, (*ID_FIELDS, *TITLE_FIELDS, *DATE_FIELDS))
    if " " in line and "\t" not in line:
        return bool(fields_among(cells, TEXT_FIELDS[:3]) and others)
    return bool(fields_among(cells, TEXT_FIELDS if others else TEXT_FIELDS[:1]))
