"""Every format: how its files are known, and which module reads or writes them.

A module is imported only when a file needs it.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import IntEnum
from pkgutil import resolve_name
from typing import Any

from corefcore.core.document import label_key
from corefcore.formats.common.holdings import FEATURES

TEXT_COLUMNS = ("text", "body", "content", "article", "story", "fulltext", "articletext")


class Turn(IntEnum):
    """Annotation files go first, to claim the files that are their text or sentence list."""

    NEEDS_COMPANIONS = 0
    MAY_HAVE_COMPANIONS = 1
    ALONE = 2


@dataclass(frozen=True)
class FileReader:
    """`read(source, reading)` of a module in `read`, for files with a suffix or a mark.

    `mark` is a pattern that only the head of such a file holds; `root` and `element` know XML.
    """

    module: str
    suffixes: tuple[str, ...] = ()
    mark: str = ""
    root: str = ""
    element: str = ""
    turn: Turn = Turn.ALONE

    def function(self) -> Any:
        return resolve_name(f"corefcore.formats.read.{self.module}:read")


@dataclass(frozen=True)
class RecordReader:
    """A function in `read`, for the JSON objects whose field names it `knows`."""

    target: str
    knows: Callable[[Collection[str]], bool]

    def function(self) -> Any:
        return resolve_name(f"corefcore.formats.read.{self.target}")


@dataclass(frozen=True)
class Writer:
    """A function in `write`, from documents to files by name, and the features that it holds."""

    description: str
    target: str
    suffixes: tuple[str, ...]
    holds: frozenset[str]
    needs_text: bool = False
    needs_characters: bool = True

    def function(self) -> Any:
        return resolve_name(f"corefcore.formats.write.{self.target}")


def _having(*choices: str) -> Callable[[Collection[str]], bool]:
    return lambda fields: any(all(name in fields for name in names.split()) for names in choices)


def _features(names: str) -> frozenset[str]:
    return frozenset(names.split(", "))


# fmt: off
PLAIN = FileReader("plain")
TABLE = FileReader("rows", (".csv", ".tsv"))
JSON = FileReader("json", (".json", ".jsonl", ".ndjson"), r'\A\s*(\[\s*)?\{\s*"')
BRAT = FileReader("brat", mark=r"(?m)^T\d+\t\S+ \d+ \d+[\t;]", turn=Turn.NEEDS_COMPANIONS)
MARKUP = FileReader("markup", (".sgm", ".sgml"), element=r"<(doc|post|headline)[\s>]")
_EARLY = Turn.MAY_HAVE_COMPANIONS

# In each table, the first to match wins.
FILE_READERS = (
    FileReader("hieve", root="articleinfo"),
    FileReader("cat", element=r"<(markables[\s/>]|token\s[^<>]*t_id)", turn=_EARLY),
    FileReader("ere", root="deft_ere", element=r"<(hoppers?|event_mention|event_nuggets?)[\s/>]",
               turn=_EARLY),
    FileReader("tbf", (".tbf",), r"(?im)^\s*#BeginOfDocument\b", turn=_EARLY),
    FileReader("conll", ("conll",), r"(?im)^\s*# ?begin document\b"),
    MARKUP, BRAT, JSON, TABLE,
)
RECORD_READERS = (
    RecordReader("native:read", _having("format version", "format documents")),
    RecordReader("casie:read", _having("cyberevent", "content sourcefile")),
    RecordReader("wikievents:read", _having("doc_id sentences entity_mentions")),
    RecordReader("maven:read", _having("tokens events", "tokens event_mentions")),
    RecordReader("rows:read_record", lambda keys: any(label_key(k) in TEXT_COLUMNS for k in keys)),
    RecordReader("wikievents:skip_chains",
                 lambda names: "sentences" not in names and _having("doc_key clusters")(names)),
)

_MENTIONS = _features("layout, subtypes, realis, crossings, singletons")
_TBF = _MENTIONS | _features("gaps, hoppers, subevents, members, coverage, layers")
_NUGGETS = _MENTIONS | _features("text, ids, genre")
_TABLE = _features("layout, ids, crossings, hoppers, layers, unannotated, tokens, genre, details")
_BRAT = _features("text, gaps, arguments, entities, mixed chains, hoppers, subevents, members")
WRITERS = {
    "json": Writer("corefcore JSON, which loses nothing", "native:render", (".json",),
                   frozenset(FEATURES), needs_characters=False),
    "tbf": Writer("TBF, for the TAC KBP scorer", "tbf:render", (".tbf",), _TBF | {"ids"},
                  needs_characters=False),
    "tbf-tokens": Writer("TBF with token offsets, token tables and texts", "tbf:render_in_tokens",
                         (".tbf",), _TBF | {"text", "tokens"}, True, needs_characters=False),
    "brat": Writer("brat standoff", "brat:render", (".ann",), _MENTIONS | _BRAT | {"notes"}, True),
    "ere": Writer("Rich ERE XML with its source", "ere:render_rich_ere", (".rich_ere.xml",),
                  _NUGGETS | {"hoppers", "arguments", "entities"}),
    "kbp-hoppers": Writer("KBP event hopper XML with its source", "ere:render_hoppers",
                          (".event_hoppers.xml",), _NUGGETS | {"hoppers"}),
    "kbp-nuggets": Writer("KBP event nugget XML with its source", "ere:render_nuggets",
                          (".event_nuggets.xml", ".event_nugget.xml"), _NUGGETS | {"layers"}),
    "conll": Writer("CoNLL-2012 coreference columns", "conll:render", (".conll",),
                    _features("text, ids, singletons, hoppers, tokens"), needs_text=True),
    "csv": Writer("a table of mentions, for a spreadsheet", "tables:render_mentions", (".csv",),
                  _TABLE | _MENTIONS | {"gaps", "arguments", "notes", "names"}, False, False),
    "csv-links": Writer("a table of links, for a spreadsheet", "tables:render_links", (".csv",),
                        _TABLE | {"subevents", "members"}, needs_characters=False),
}
