"""A scheme as TOML, from brat's `annotation.conf`, or from the labels that a corpus uses."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from pathlib import Path, PurePath
from typing import Any, get_type_hints

import msgspec
import tomli_w

from corefcore.core.document import REALIS_VALUES, Annotation, Layer, label_key
from corefcore.core.labels import dotted, subtype_name, underscored
from corefcore.core.scheme import EVENT_LAYERS, EventType, Scheme, SchemeError
from corefcore.support.errors import CorefcoreError
from corefcore.support.versions import Versions
from corefcore.support.wording import one_line

VERSIONS: Versions[dict[str, Any]] = Versions()
MOST_BYTES = 2_000_000
_EXAMPLES = 3
_BRAT_SECTIONS = ("entities", "events", "relations", "attributes")


@cache
def rich_ere_scheme() -> Scheme:
    path = Path(__file__).with_name("rich-ere.toml")
    return read_scheme(path.name, path.read_bytes())


def to_toml(scheme: Scheme) -> str:
    table = msgspec.to_builtins(scheme) | {"layers": sorted(scheme.layers)}
    table["types"] = [{k: v for k, v in type_.items() if v} for type_ in table["types"]]
    return tomli_w.dumps({"version": VERSIONS.current, **table}, multiline_strings=True)


def read_scheme(file_name: str, content: bytes) -> Scheme:
    """A `.conf` file is brat's; any other is TOML. A refusal names the line and the cause."""
    if len(content) > MOST_BYTES:
        raise CorefcoreError(f"{file_name}: a scheme has at most {MOST_BYTES:,} bytes")
    path = PurePath(file_name)
    try:
        text = content.decode("utf-8-sig")
        scheme = _from_brat(text) if path.suffix.lower() == ".conf" else _from_toml(text, file_name)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise CorefcoreError(f"{file_name}, line {line}: this is not UTF-8 text") from None
    except tomllib.TOMLDecodeError as error:
        raise CorefcoreError(f"{file_name}: not valid TOML: {error}") from None
    except _BadLine as error:
        raise CorefcoreError(f"{file_name}, {error}") from None
    except SchemeError as error:
        raise CorefcoreError(f"{file_name}, line {_line_of(error.value, text)}: {error}") from None
    if not scheme.types and not scheme.entity_types:
        raise CorefcoreError(f"{file_name}: names no event types")
    return scheme


def derived_scheme(
    name: str, annotations: Sequence[Annotation], old: Scheme | None = None
) -> Scheme:
    """Each type has the roles that it was seen with, and its commonest triggers as examples.

    What the `old` scheme says of the same types stays, and so do its guidelines.
    """
    old = old or Scheme()
    mentions = [mention for annotation in annotations for mention in annotation.mentions]
    by_type = defaultdict(list)
    for mention in mentions:
        by_type[label_key(old.name_for(mention.subtype))].append(mention)
    types = []
    for own in (by_type[key] for key in sorted(by_type) if key):
        triggers = Counter(one_line(m.text).lower() for m in own if m.text).most_common(_EXAMPLES)
        known = old.type_named(old.name_for(own[0].subtype)) or EventType(own[0].subtype)
        roles = _distinct([*known.roles, *sorted(a.role for m in own for a in m.arguments)])
        examples = known.examples or tuple(trigger for trigger, _ in triggers)
        types.append(replace(known, examples=examples, roles=roles))
    entity_types = [entity.type for annotation in annotations for entity in annotation.entities]
    entity_types += [a.entity_type for m in mentions for a in m.arguments]
    layers = frozenset(layer for annotation in annotations for layer in annotation.layers)
    unused: dict[Layer, bool] = {
        "arguments": not any(type_.roles for type_ in types),
        "entities": not any(annotation.entities for annotation in annotations),
    }
    return Scheme(
        name,
        tuple(types),
        _distinct(sorted(entity_types)),
        _distinct(sorted(m.realis for m in mentions)) or REALIS_VALUES,
        layers - {layer for layer in unused if unused[layer]},
        old.guidelines,
        old.suggest_unmapped,
    )


def _distinct(labels: Iterable[str]) -> tuple[str, ...]:
    first: dict[str, str] = {}
    for label in labels:
        first.setdefault(label_key(label), label)
    return tuple(label for key, label in first.items() if key)


def _from_toml(text: str, file_name: str) -> Scheme:
    table = tomllib.loads(text)
    table = VERSIONS.upgrade(table, table.pop("version", VERSIONS.current), file_name)
    types = table.pop("types", [])
    if not isinstance(types, list) or not all(isinstance(type_, dict) for type_ in types):
        raise _at(text, 0, "types", "write each event type as a [[types]] table")
    starts = [found.start() for found in re.finditer(r"(?m)^[ \t]*\[\[\s*types\s*\]\]", text)]
    for type_, start in zip(types, starts + [0] * len(types), strict=False):
        if "name" not in type_:
            raise _at(text, start, "types", "this event type has no name")
        _check_fields(type_, EventType, text, start)
    _check_fields(table, Scheme, text, 0)
    return msgspec.convert(table | {"types": types}, Scheme)


def _check_fields(table: dict[str, Any], kind: type[Any], text: str, start: int) -> None:
    """One at a time, so that the refusal can name the line."""
    hints = get_type_hints(kind)
    for key, value in table.items():
        if key not in hints:
            known = get_close_matches(key, hints, 1) or hints
            raise _at(text, start, key, f"there is no setting “{key}”; use {', '.join(known)}")
        try:
            msgspec.convert(value, hints[key])
        except msgspec.ValidationError as error:
            raise _at(text, start, key, f"{key}: {error}") from None


def _from_brat(text: str) -> Scheme:
    sections: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for section, name, rest in _brat_lines(text):
        sections[section].append((name, rest))
    types = tuple(
        EventType(
            subtype_name(dotted(name)), roles=_distinct(re.findall(r"([\w-]+)[?*+{}\d-]*:", rest))
        )
        for name, rest in sections["events"]
    )
    entity_types = _distinct(name for name, _ in sections["entities"])
    realis = [
        value
        for name, rest in sections["attributes"]
        if label_key(name) == "realis"
        for values in re.findall(r"Value:\s*([^,\s]+)", rest)
        for value in values.split("|")
    ]
    used: dict[Layer, object] = {
        "arguments": any(type_.roles for type_ in types),
        "entities": entity_types,
    }
    layers = (EVENT_LAYERS - {"realis"} if not realis else EVENT_LAYERS) | {
        k for k in used if used[k]
    }
    return Scheme("From brat", types, entity_types, _distinct(realis) or REALIS_VALUES, layers)


def _brat_lines(text: str) -> Iterator[tuple[str, str, str]]:
    """Section, name and the rest. Macros, separators and headings (`!Name`) define no label."""
    section = ""
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if not line or line[0] in "#<!" or not line.strip("-"):
            continue
        if heading := re.fullmatch(r"\[(.*)\]", line):
            section = "entities" if heading[1] == "spans" else heading[1]
            if section not in _BRAT_SECTIONS:
                raise _BadLine(number, f"brat has no section {line}")
        elif not section:
            raise _BadLine(number, "expected a section, such as [events]")
        else:
            name, rest = [*line.split(None, 1), ""][:2]
            if section == "events" and rest and not all(":" in part for part in rest.split(",")):
                raise _BadLine(number, f"write the roles of {name} as Role:Type, with commas")
            yield section, name, rest


class _BadLine(CorefcoreError):
    def __init__(self, number: int, cause: str) -> None:
        super().__init__(f"line {number}: {cause}")


def _at(text: str, start: int, key: str, cause: str) -> _BadLine:
    """At the first line from `start` that sets `key`."""
    found = re.compile(rf"""(?m)(?<![\w-])["']?{re.escape(key)}["']?\s*[=\]]""").search(text, start)
    return _BadLine(text.count("\n", 0, found.start() if found else start) + 1, cause)


def _line_of(value: str, text: str) -> int:
    """The last line that holds a value: of one that is repeated, that is the one at fault."""
    lines = text.splitlines()
    as_in_brat = re.escape(underscored(value))
    patterns = (f"[\"']{re.escape(value)}[\"']", rf"^\s*{as_in_brat}\b")
    found = (n for p in patterns for n in range(len(lines), 0, -1) if re.search(p, lines[n - 1]))
    return next(found, 1)
