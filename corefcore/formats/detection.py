"""Tells a file's format from its content, and from its extension only where that cannot."""

import re

from corefcore.formats.common.decoding import NotText
from corefcore.formats.common.sources import Source
from corefcore.formats.registry import BRAT, FILE_READERS, MARKUP, PLAIN, TABLE, FileReader
from corefcore.support.errors import CorefcoreError

_HEAD = 20_000
_PAPERWORK_NAMES = re.compile(
    r"\d*_?read_?me([-_. ].*)?|licen[cs]e(data)?|copying|copyright|changelog|citation",
    re.IGNORECASE,
)
_AUXILIARY = {".dtd", ".xsd", ".conf", ".tab", ".txt.tab"}
_PROSE = {".txt", ".cmp.txt", ".text", ".md", ""}
_STRUCTURED = (".xml", *(suffix for reader in FILE_READERS for suffix in reader.suffixes))
PAPERWORK = FileReader("")


def detect(source: Source) -> FileReader | None:
    """The reader of this file; PAPERWORK for a README or the like; None if it is unknown."""
    if source.suffix == ".ann":
        return BRAT
    if source.suffix in _AUXILIARY:
        return PAPERWORK
    try:
        if source.data.startswith((b"%PDF-", b"{\\rtf", b"\x1f\x8b")):
            raise NotText("a PDF, RTF or gzip file; save it as plain text, or unpack it")
        head = source.text[:_HEAD].replace("\r", "\n").lstrip()
    except NotText:
        if source.named or source.suffix in (".txt", *_STRUCTURED):
            raise
        return None
    paperwork = not source.named and _PAPERWORK_NAMES.fullmatch(source.stem)
    if paperwork and source.suffix in _PROSE:
        return PAPERWORK
    if not head and source.suffix not in (*_PROSE, ".tbf"):
        if source.named or source.suffix in _STRUCTURED:
            raise CorefcoreError("the file is empty")
        return PAPERWORK
    if head.startswith("<") and (dialect := _xml_dialect(source, head)):
        return dialect
    head = re.sub(r"\n\s+", "\n", head)
    marked = [reader for reader in FILE_READERS if reader.mark and re.search(reader.mark, head)]
    if known := marked or [r for r in FILE_READERS if source.suffix.endswith(r.suffixes)]:
        return known[0]
    if source.suffix.endswith(".xml") or head.startswith("<?xml"):
        raise CorefcoreError("not Rich ERE, CAT or HiEve XML, nor newswire or forum markup")
    if _starts_with_header(head):
        return TABLE
    return PLAIN if source.named or source.suffix in _PROSE else None


def holds_annotation(source: Source) -> bool:
    """Whether an XML file is a corpus's annotation, and so not the source text of another."""
    try:
        reader = detect(source) if source.suffix == ".xml" else None
        return reader is not None and reader is not MARKUP and bool(reader.root or reader.element)
    except CorefcoreError:
        return False


def _xml_dialect(source: Source, head: str) -> FileReader | None:
    if "<!ENTITY" in head:
        raise CorefcoreError("the XML declares entities, which are never expanded")
    root = re.search(r"<(?:\w+:)?([A-Za-z][\w-]*)", re.sub(r"(?s)<!--.*?-->", "", head))
    name = root[1].lower() if root else ""
    rooted = (reader for reader in FILE_READERS if name and reader.root == name)
    marked = (r for r in FILE_READERS if r.element and re.search(r.element, source.text, re.I))
    return next(rooted, None) or next(marked, None)


def _starts_with_header(head: str) -> bool:
    cells = [cell.strip(' "').lower() for cell in re.split(r"[\t,;]", head.partition("\n")[0])]
    return len(cells) > 1 and "text" in cells and all(re.fullmatch(r"\w*", c) for c in cells)
