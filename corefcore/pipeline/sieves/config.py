"""Sieves as data, and the TOML file that holds a set of them."""

from __future__ import annotations

import tomllib
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin, get_type_hints

import msgspec
import tomli_w

from corefcore.core.document import Genre
from corefcore.support.errors import CorefcoreError
from corefcore.support.versions import Versions

Table = dict[str, Any]
Numbered = list[tuple[int, Table]]  # each sieve with its place in the file, or 0 if it has none
VERSIONS: Versions[Table] = Versions(
    [lambda old: {"scorer": "classic"} | old]  # version 1 set its thresholds for the ranker
)
PRESETS = ("tuned", "paper", "baseline", "same-lemma")
DEFAULT_PRESET = "tuned"
_FILE_KEYS = ("version", "extends", "[[sieve]]")  # which are no fields of a set

Linking = Literal["closest", "best"]
Record = TypeVar("Record", "Sieve", "SieveSet")


@dataclass(frozen=True)
class Sieve:
    """A pass that links a pair when all its conditions hold. reference.py explains the fields."""

    name: str
    conditions: tuple[str, ...]
    title: str = ""
    description: str = ""
    threshold: Annotated[float, msgspec.Meta(ge=0, le=1)] | None = None
    linking: Linking = "closest"
    enabled: bool = True
    forum_conditions: tuple[str, ...] = ()
    forum_title: str = ""
    forum_description: str = ""

    def for_genre(self, genre: Genre) -> Sieve:
        forum = genre == "forum" and bool(self.forum_conditions)
        return Sieve(
            self.name,
            self.forum_conditions if forum else self.conditions,
            (self.forum_title if forum else "") or self.title or self.name,
            self.forum_description if forum else self.description,
            self.threshold,
            self.linking,
            self.enabled,
        )


@dataclass(frozen=True)
class SieveSet:
    """Sieves in the order they run. reference.py explains the fields."""

    name: str
    sieves: tuple[Sieve, ...]
    description: str = ""
    hierarchy: bool = True
    window: Annotated[int, msgspec.Meta(ge=0)] = 0
    scorer: Literal["", "classic", "encoder"] = ""

    def active(self, genre: Genre) -> list[Sieve]:
        return [sieve.for_genre(genre) for sieve in self.sieves if sieve.enabled]

    def to_toml(self) -> str:
        head = {"version": VERSIONS.current, **asdict(self)}
        rows = [
            {key: value for key, value in sieve.items() if value not in (None, "", ())}
            for sieve in head.pop("sieves")
        ]
        return tomli_w.dumps(head) + "".join(f"\n[[sieve]]\n{tomli_w.dumps(r)}" for r in rows)

    @classmethod
    def from_bytes(cls, content: bytes, source: str) -> SieveSet:
        try:
            return cls.from_toml(content.decode("utf-8-sig"), source)
        except UnicodeDecodeError:
            raise CorefcoreError(f"{source}: a sieve file must be saved as UTF-8") from None

    @classmethod
    def from_toml(cls, text: str, source: str = "sieve file") -> SieveSet:
        try:
            table = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise CorefcoreError(f"{source}: not valid TOML: {error}") from None
        if not table:
            raise CorefcoreError(f"{source}: the sieve file is empty")
        version = table.pop("version", VERSIONS.current if "extends" in table else 1)
        table = VERSIONS.upgrade(table, version, source)
        rows = table.pop("sieve", [])
        if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
            raise CorefcoreError(f"{source}: each sieve must be a [[sieve]] table")
        numbered = list(enumerate(rows, 1))
        if "extends" in table:
            table, numbered = _extended(table, rows, source)
        sieves: dict[str, Sieve] = {}
        for number, row in numbered:
            place = f"{source}, sieve {number}" + (f" ({row['name']})" if "name" in row else "")
            if not row.get("name") or not row.get("conditions"):
                raise CorefcoreError(f"{place}: a sieve needs a name and at least one condition")
            sieve = _checked(Sieve, row, place)
            if sieves.setdefault(sieve.name, sieve) is not sieve:
                raise CorefcoreError(f"{source}: two sieves are named {sieve.name!r}")
        head = {"name": Path(source).stem} | table
        return _checked(SieveSet, head, source, sieves=tuple(sieves.values()))


def load_sieves(preset_or_file: str | Path) -> SieveSet:
    """A preset by name, or a sieve file by path."""
    path = Path(preset_or_file)
    if preset_or_file in PRESETS:
        path = Path(__file__).parent / "presets" / f"{preset_or_file}.toml"
    try:
        sieves = SieveSet.from_bytes(path.read_bytes(), str(path))
    except OSError:
        raise CorefcoreError(
            f"{path}: neither a readable sieve file nor a preset ({', '.join(PRESETS)})"
        ) from None
    return sieves if preset_or_file in PRESETS else truly_named(sieves, path.stem)


def truly_named(sieves: SieveSet, otherwise: str = "") -> SieveSet:
    """Only a preset goes by a preset's name; an edited copy takes another."""
    if sieves.name not in PRESETS or sieves == load_sieves(sieves.name):
        return sieves
    free = otherwise and otherwise not in PRESETS
    return replace(sieves, name=otherwise if free else f"{sieves.name} (edited)")


def _extended(own: Table, changes: list[Table], source: str) -> tuple[Table, Numbered]:
    """A preset's keys and sieves, with the file's laid over them."""
    preset = own.pop("extends")
    if preset not in PRESETS:
        raise CorefcoreError(f"{source}: extends {preset!r}; the presets are {', '.join(PRESETS)}")
    base = asdict(load_sieves(preset))
    rows: Numbered = [(0, row) for row in base.pop("sieves")]
    for number, change in enumerate(changes, 1):
        names, before = [row.get("name") for _, row in rows], change.pop("before", None)
        where, known = f"{source}, sieve {number}", ", ".join(map(str, names))
        if before is not None and before not in names:
            raise CorefcoreError(f"{where}: before = {before!r}; the sieves are {known}")
        if change.get("name") in names:
            place = names.index(change["name"])
            change, names = rows.pop(place)[1] | change, names[:place] + names[place + 1 :]
        elif "name" in change and "conditions" not in change:
            raise CorefcoreError(
                f"{where}: {change['name']!r} is none of {known}, and a new sieve needs conditions"
            )
        else:
            place = len(rows)
        rows.insert(names.index(before) if before in names else place, (number, change))
    return base | {"name": Path(source).stem, "description": f"Extends {preset}."} | own, rows


def _checked(kind: type[Record], table: Table, place: str, **ready: object) -> Record:
    keys: list[str] = [field.name for field in fields(kind) if field.name not in ready]
    if unknown := [key for key in table if key not in keys]:
        known = ", ".join([*keys, *_FILE_KEYS] if kind is SieveSet else keys)
        raise CorefcoreError(f"{place}: unknown key {unknown[0]!r}; the keys are {known}")
    for key, hint in get_type_hints(kind).items():
        if key in table and get_origin(hint) is Literal and table[key] not in get_args(hint):
            choices = " or ".join(filter(None, get_args(hint)))
            raise CorefcoreError(f"{place}: `{key}` must be {choices}, not {table[key]!r}")
    try:
        return msgspec.convert(table | ready, kind)
    except msgspec.ValidationError as error:
        raise CorefcoreError(f"{place}: {str(error).replace('- at `$.', 'for `')}") from None
