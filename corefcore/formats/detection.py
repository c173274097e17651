"""Tells a file's format from its content, and from its extension only where that cannot."""

import re

from corefcore.formats.decoding import NotText
from corefcore.formats.sources import Source
from corefcore.support.errors import CorefcoreError

_HEAD = 20_000
_PAPERWORK = re.compile(
    r"\d*_?read_?me([-_. ].*)?|licen[cs]e(data)?|copying|copyright|changelog|citation",
    re.IGNORECASE,
)
_AUXILIARY = {".dtd", ".xsd", ".conf", ".tab", ".txt.tab"}
_PROSE = {".txt", ".cmp.txt", ".text", ".md", ""}
_BY_SUFFIX = {
    ".tbf": "tbf",
    ".conll": "conll",
    ".csv": "rows",
    ".tsv": "rows",
    ".json": "json_documents",
    ".jsonl": "json_documents",
    ".ndjson": "json_documents",
    ".sgm": "markup",
    ".sgml": "markup",
}
_BY_ROOT = {"articleinfo": "hieve", "deft_ere": "ere"}
# Module names, each with what only its files hold. The first to match wins.
_BY_ELEMENT = {
    "cat": r"<(markables[\s/>]|token\s[^<>]*t_id)",
    "ere": r"<(hoppers?|event_mention|event_nuggets?)[\s/>]",
    "markup": r"<(doc|post|headline)[\s>]",
}
_BY_CONTENT = {
    "tbf": r"(?im)^\s*#BeginOfDocument\b",
    "conll": r"(?im)^\s*# ?begin document\b",
    "brat": r"(?m)^T\d+\t\S+ \d+ \d+[\t;]",
    "json_documents": r'\A\s*(\[\s*)?\{\s*"',
}


def detect(source: Source) -> str | None:
    """The module that reads this file; "" for a corpus's paperwork; None if it is unknown."""
    if source.suffix == ".ann":
        return "brat"
    if source.suffix in _AUXILIARY:
        return ""
    try:
        if source.data.startswith((b"%PDF-", b"{\\rtf", b"\x1f\x8b")):
            raise NotText("a PDF, RTF or gzip file; save it as plain text, or unpack it")
        head = source.text[:_HEAD].replace("\r", "\n").lstrip()
    except NotText:
        if source.named or source.suffix in (".txt", ".xml", *_BY_SUFFIX):
            raise
        return None
    paperwork = not source.named and _PAPERWORK.fullmatch(source.stem)
    if paperwork and source.suffix in _PROSE:
        return ""
    if not head and source.suffix not in (*_PROSE, ".tbf"):
        if source.named or source.suffix in (".xml", *_BY_SUFFIX):
            raise CorefcoreError("the file is empty")
        return ""
    if head.startswith("<") and (module := _xml_dialect(source, head)):
        return module
    head = re.sub(r"\n\s+", "\n", head)
    for module, pattern in _BY_CONTENT.items():
        if re.search(pattern, head):
            return module
    if source.suffix in _BY_SUFFIX:
        return _BY_SUFFIX[source.suffix]
    if source.suffix.endswith("conll"):
        return "conll"
    if source.suffix.endswith(".xml") or head.startswith("<?xml"):
        raise CorefcoreError("not Rich ERE, CAT or HiEve XML, nor newswire or forum markup")
    if _starts_with_header(head):
        return "rows"
    return "plain" if source.named or source.suffix in _PROSE else None


def holds_annotation(source: Source) -> bool:
    """Whether an XML file is a corpus's annotation, and so not the source text of another."""
    try:
        return source.suffix == ".xml" and detect(source) in ("cat", "ere", "hieve")
    except CorefcoreError:
        return False


def _xml_dialect(source: Source, head: str) -> str | None:
    if "<!ENTITY" in head:
        raise CorefcoreError("the XML declares entities, which are never expanded")
    root = re.search(r"<(?:\w+:)?([A-Za-z][\w-]*)", re.sub(r"(?s)<!--.*?-->", "", head))
    name = root[1].lower() if root else ""
    if name in _BY_ROOT:
        return _BY_ROOT[name]
    for module, pattern in _BY_ELEMENT.items():
        if re.search(pattern, source.text, re.IGNORECASE):
            return module
    return None


def _starts_with_header(head: str) -> bool:
    cells = [cell.strip(' "').lower() for cell in re.split(r"[\t,;]", head.partition("\n")[0])]
    return len(cells) > 1 and "text" in cells and all(re.fullmatch(r"\w*", c) for c in cells)
