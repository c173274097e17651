"""Every format: how its files are known, and which module reads or writes them.

A module is imported only when a file needs it.
"""

import re
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass
from enum import IntEnum
from pkgutil import resolve_name
from typing import Any

from corefcore.formats.common import spelling
from corefcore.formats.common.articles import TEXT_FIELDS, fields_among
from corefcore.formats.common.holdings import Feature, Quirk
from corefcore.formats.common.spelling import EXACT, Spelling

SPAN_FIELDS = ("entities", "denotations", "catanns", "spans", "ents", "clusters")


class Turn(IntEnum):
    """A file is read before those that it may claim as its text, tokens or sentence list."""

    CLAIMS_ANNOTATION = 0
    NEEDS_TEXT = 1
    MAY_CLAIM = 2
    ALONE = 3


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
    """A function in `read`, for the JSON objects that it `knows`."""

    target: str
    knows: Callable[[Mapping[str, Any]], bool]

    def function(self) -> Any:
        return resolve_name(f"corefcore.formats.read.{self.target}")


@dataclass(frozen=True)
class Writer:
    """A function in `write`, from documents to files by name, and what those give back.

    `implied` is whether an output path with one of the `suffixes` means this format.
    `warnings` names a function that says what else a person should know of the output.
    """

    description: str
    target: str
    suffixes: tuple[str, ...]
    holds: Set[Feature]
    quirks: Set[Quirk] = frozenset()
    spelling: Spelling = EXACT
    needs_text: bool = False
    needs_characters: bool = True
    implied: bool = True
    is_read_back: bool = True
    warnings: str = ""

    def function(self) -> Any:
        return resolve_name(f"corefcore.formats.write.{self.target}")


def _having(*choices: str) -> Callable[[Mapping[str, Any]], bool]:
    return lambda fields: any(all(name in fields for name in names.split()) for names in choices)


def _has_text(fields: Mapping[str, Any]) -> bool:
    return bool(fields_among(fields, TEXT_FIELDS))


def _has_spans(fields: Mapping[str, Any]) -> bool:
    has_text = _has_text(fields) or isinstance(fields.get("data"), str)  # as doccano once named it
    return has_text and any(is_span_list(*field) for field in fields.items())


def is_span_list(name: str, value: object) -> bool:
    """Whether a field beside a text holds spans of it."""
    match value:
        case []:
            return name in SPAN_FIELDS
        case [{"start": start, "end": end}, *_] if not _are_offsets(start, end):
            return False  # times, perhaps
        case [{"start": _, "end": _} | {"start_offset": _} | {"span": {"begin": _}}, *_]:
            return name not in ("tokens", "sentences", "sents", "words")
        case [[start, end, str()], *_] if _are_offsets(start, end):
            return name in (*SPAN_FIELDS, "label", "labels")
        case [[[start, end], *_], *_] if _are_offsets(start, end):
            return name == "clusters"
    return False


def _are_offsets(*values: object) -> bool:
    """A data frame writes 12 as 12.0, and a script may quote it."""
    return all(re.fullmatch(r"-?\d+(\.0)?", str(value)) for value in values)


# fmt: off
PLAIN = FileReader("plain")
TABLE = FileReader("rows", (".csv", ".tsv"))
MARKUP = FileReader("markup", (".sgm", ".sgml"), element=r"<(doc|post|headline)[\s>]")
ANY_TEXT = RecordReader("fields:read", _has_text)
_JSON = r'\A\s*(\[\s*)?\{\s*"'

# In each table, the first to match wins.
FILE_READERS = (
    FileReader("hieve", root="articleinfo"),
    FileReader("cas", (".xmi",), root="xmi"),
    FileReader("cat", element=r"<(markables[\s/>]|token\s[^<>]*t_id)", turn=Turn.MAY_CLAIM),
    FileReader("ere", root="deft_ere", element=r"<(hoppers?|event_mention|event_nuggets?)[\s/>]",
               turn=Turn.MAY_CLAIM),
    FileReader("webanno", mark=r"\A#FORMAT=WebAnno"),
    FileReader("tbf", (".tbf",), r"(?im)^\s*#BeginOfDocument\b", turn=Turn.MAY_CLAIM),
    FileReader("conll", ("conll",), r"(?im)^\s*# ?begin document\b"),
    FileReader("corefud", (".conllu",), r"\A(#.*\n)*1(-\d+)?(\t[^\t\n]+){9}\n"),
    FileReader("brat", (".ann", ".a2"), turn=Turn.NEEDS_TEXT),
    FileReader("brat", (".a1",), r"(?m)^T\d+\t\S+ \d+ \d+[\t;]", turn=Turn.MAY_CLAIM),
    FileReader("mention_list", mark=_JSON + r'(?=[^{}]*\bdoc_id")[^{}]*"tokens_(number|ids)"',
               turn=Turn.CLAIMS_ANNOTATION),
    FileReader("json", (".json", ".jsonl", ".ndjson", ".jsonlines"), _JSON),
    FileReader("token_table", (".bio", ".iob", ".iob2"),
               r'\A(.*\n){0,20}?(((\S+ +){1,3}|(\S+\t){1,9}|\S+[,;])"?[Oo]"?[ \t]*\n){3}'),
    FileReader("pages", (".md", ".markdown", ".html", ".htm", ".xhtml"), root="html"),
    MARKUP, TABLE,
)
RECORD_READERS = (
    RecordReader("native:read", lambda fields: fields.get("format") == "corefcore"),
    RecordReader("native:refuse_exercise",
                 lambda fields: fields.get("format") in ("corefcore-exercise", "corefcore-answer")),
    RecordReader("cas:read_json", _having("%FEATURE_STRUCTURES")),
    RecordReader("casie:read", _having("cyberevent", "content sourcefile")),
    RecordReader("wikievents:read", _having("doc_id sentences entity_mentions")),
    RecordReader("textee:read", _having("tokens entity_mentions event_mentions")),
    RecordReader("maven:read", _having("tokens events", "tokens event_mentions",
                                       "content negative_triggers", "content candidates title")),
    RecordReader("maven:read_prediction", _having("id coreference", "id subevent_relations")),
    RecordReader("kbp_json:read", _having("doc_id document events")),
    RecordReader("rams:read", _having("sentences evt_triggers")),
    RecordReader("label_studio:read", _having("data annotations", "data completions",
                                              "data predictions")),
    RecordReader("clusters:read", _having("doc_key sentences", "sentences clusters",
                                          "tokens clusters", "document clusters",
                                          "sentences predicted_clusters")),
    RecordReader("spans:read", _has_spans),
    ANY_TEXT,
    RecordReader("wikievents:skip_chains", _having("doc_key clusters")),
)

_F, _Q = Feature, Quirk
_LABELS = {_F.SUBTYPES, _F.REALIS}
_LINKS = {_F.HOPPERS, _F.SUBEVENTS, _F.MEMBERS}
_PARTICIPANTS = {_F.ARGUMENTS, _F.ENTITIES}
_TBF = _LABELS | _LINKS | {_F.GAPS, _F.COVERAGE, _F.LAYERS, _F.CONFIDENCE}
_NUGGETS = _LABELS | {_F.TEXT, _F.GENRE}
_CHAINS = {_F.TEXT, _F.TOKENS, _F.HOPPERS}
_TOOL = _LABELS | _LINKS | _PARTICIPANTS | {_F.TEXT, _F.NOTES}
_POINTING = {_Q.PARTICIPANT_GAPS, _Q.FILLERS}  # an argument points at an entity of one piece
_TOOL_QUIRKS = _POINTING | {_Q.NOTE_LINES}
_IN_TOKENS = {_Q.SPACING, _Q.EDGES, _Q.DOUBLES}
_TABLE = {_F.HOPPERS, _F.LAYERS, _F.UNANNOTATED, _F.TOKENS, _F.GENRE, _F.HEADLINE}
_SUMMARY = set(Feature) - {_F.NOTES, _F.ACROSS}  # it passes for no copy of the annotation
# What each of these means under --across-documents
ACROSS = {"conll": "conll-across", "csv-events": "csv-events-across",
          "csv-events-all": "csv-events-across-all"}
WRITERS = {
    "json": Writer("corefcore JSON, which loses nothing", "native:render", (".json",), set(Feature),
                   needs_characters=False),
    "tbf": Writer("TBF, for the TAC KBP scorer", "tbf:render", (".tbf",), _TBF,
                  spelling=spelling.TBF, needs_characters=False),
    "tbf-official": Writer("TBF without hierarchy links, for the TAC KBP validator",
                           "tbf:render_official", (".tbf",), _TBF - {_F.SUBEVENTS, _F.MEMBERS},
                           spelling=spelling.TBF, needs_characters=False),
    "tbf-tokens": Writer("TBF with token offsets, token tables and texts", "tbf:render_in_tokens",
                         (".tbf",), _TBF | _CHAINS, {_Q.EDGES}, spelling.TBF_FILES,
                         needs_text=True, needs_characters=False),
    "brat": Writer("brat standoff", "brat:render", (".ann",), _TOOL | {_F.GAPS, _F.CONFIDENCE},
                   {_Q.FILLERS, _Q.NOTE_LINES}, spelling.BRAT, needs_text=True),
    "ere": Writer("Rich ERE XML with its source", "ere:render_rich_ere", (".rich_ere.xml",),
                  _NUGGETS | _PARTICIPANTS | {_F.HOPPERS}, _POINTING | {_Q.MIXED_CHAINS},
                  spelling.ERE),
    "kbp-hoppers": Writer("KBP event hopper XML with its source", "ere:render_hoppers",
                          (".event_hoppers.xml",), _NUGGETS | {_F.HOPPERS}, spelling=spelling.ERE),
    "kbp-nuggets": Writer("KBP event nugget XML with its source", "ere:render_nuggets",
                          (".event_nuggets.xml", ".event_nugget.xml"), _NUGGETS | {_F.LAYERS},
                          spelling=spelling.ERE),
    "conll": Writer("CoNLL-2012 coreference columns", "conll:render", (".conll",), _CHAINS,
                    _IN_TOKENS | {_Q.TANGLES}, spelling.COLUMNS, needs_text=True),
    "conll-across": Writer("a CoNLL key of cross-document events, with a row for each token",
                           "across:render_tokens", (".conll",), _CHAINS | {_F.ACROSS},
                           _IN_TOKENS | {_Q.TANGLES, _Q.UNCOVERED}, spelling.COLUMNS,
                           needs_text=True, implied=False),
    "conll-mentions": Writer("ECB+'s CoNLL key of cross-document events, a row for each mention",
                             "across:render_mentions", (".conll",), {_F.HOPPERS, _F.ACROSS},
                             {_Q.POSITIONS, _Q.UNCOVERED}, needs_characters=False, implied=False,
                             is_read_back=False),
    "corefud": Writer("CorefUD (CoNLL-U)", "corefud:render", (".conllu",),
                      _CHAINS | _LABELS | {_F.GAPS}, {_Q.EDGES, _Q.TANGLES}, spelling.COLUMNS,
                      needs_text=True),
    "jsonlines": Writer("jsonlines clusters, as e2e-coref reads them", "clusters:render",
                        (".jsonlines",), _CHAINS, _IN_TOKENS, spelling.JSON_LINES, needs_text=True),
    "dygie": Writer("DyGIE++ JSON Lines, with events and entities", "clusters:render_dygie",
                    (".jsonl",), _CHAINS | _PARTICIPANTS | {_F.SUBTYPES},
                    _IN_TOKENS | _POINTING | {_Q.PHRASES, _Q.PARTICIPANT_EDGES},
                    spelling.JSON_LINES, needs_text=True, implied=False),
    "webanno-tsv": Writer("WebAnno TSV 3.3, for INCEpTION", "webanno:render", (".tsv",), _TOOL,
                          _TOOL_QUIRKS | {_Q.INDENT}, spelling.INCEPTION, needs_text=True,
                          implied=False),
    "cas-xmi": Writer("UIMA CAS XMI, for INCEpTION", "cas:render_xmi", (".xmi",), _TOOL,
                      _TOOL_QUIRKS | {_Q.CONTROLS}, spelling.INCEPTION, needs_text=True),
    "cas-json": Writer("UIMA CAS JSON, for INCEpTION", "cas:render_json", (".json",), _TOOL,
                       _TOOL_QUIRKS, spelling.INCEPTION, needs_text=True, implied=False),
    "maven-ere": Writer("MAVEN-ERE predictions", "maven:render", (".jsonl",),
                        {_F.HOPPERS, _F.SUBEVENTS}, {_Q.OFFSETS}, needs_characters=False,
                        implied=False),
    "csv": Writer("a table of mentions, for a spreadsheet", "tables:render_mentions", (".csv",),
                  _TABLE | _LABELS | {_F.GAPS, _F.ARGUMENTS, _F.NOTES, _F.NAMES},
                  needs_characters=False, is_read_back=False),
    "csv-links": Writer("a table of links, for a spreadsheet", "tables:render_links", (".csv",),
                        _TABLE | _LINKS | {_F.CONFIDENCE}, {_Q.SINGLETONS},
                        needs_characters=False, is_read_back=False),
    "csv-events": Writer("a table of events, with who, where and when", "events:render", (".csv",),
                         _SUMMARY, is_read_back=False, warnings="events:date_warnings"),
    "csv-events-across": Writer("a table of cross-document events, with their documents",
                                "cross_events:render", (".csv",), _SUMMARY | {_F.ACROSS},
                                is_read_back=False, warnings="events:date_warnings"),
    "csv-events-across-all": Writer("a table of cross-document events, bare attributions too",
                                    "cross_events:render_all", (".csv",), _SUMMARY | {_F.ACROSS},
                                    is_read_back=False, warnings="events:date_warnings"),
    "csv-events-all": Writer("a table of events, bare attributions too", "events:render_all",
                             (".csv",), _SUMMARY, is_read_back=False,
                             warnings="events:date_warnings"),
}
