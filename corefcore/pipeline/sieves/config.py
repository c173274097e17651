"""Sieves as data, and the TOML file that holds a set of them."""

from __future__ import annotations

import tomllib
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any, Literal, get_args

import tomli_w

from corefcore.core.document import Genre
from corefcore.support.errors import CorefcoreError

FORMAT_VERSION = 1
PRESETS = ("tuned", "paper", "baseline", "same-lemma")
DEFAULT_PRESET = "tuned"

Linking = Literal["closest", "best"]


@dataclass(frozen=True)
class Sieve:
    """A pass that links a pair when all its conditions hold.

    `threshold` is the probability that a learned condition must exceed; without one, the
    model's tuned value applies. With `linking = "best"`, a mention takes the likeliest
    antecedent that passes, not the closest. The `forum_` fields replace their namesakes
    in a forum thread.
    """

    name: str
    conditions: tuple[str, ...]
    title: str = ""
    description: str = ""
    threshold: float | None = None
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
    """Sieves in the order they run; `hierarchy` adds the member and subevent passes.

    With a `window`, a mention is compared with that many earlier ones of its subtype, and
    beyond them only with repeats of its lemma; 0 compares it with all.
    """

    name: str
    sieves: tuple[Sieve, ...]
    description: str = ""
    hierarchy: bool = True
    window: int = 0

    def active(self, genre: Genre) -> list[Sieve]:
        return [sieve.for_genre(genre) for sieve in self.sieves if sieve.enabled]

    def to_toml(self) -> str:
        head = {"version": FORMAT_VERSION, **asdict(self)}
        rows = [
            {key: value for key, value in sieve.items() if value not in (None, "", ())}
            for sieve in head.pop("sieves")
        ]
        return tomli_w.dumps(head) + "".join(f"\n[[sieve]]\n{tomli_w.dumps(r)}" for r in rows)

    @classmethod
    def from_toml(cls, text: str, source: str = "sieve file") -> SieveSet:
        try:
            table = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise CorefcoreError(f"{source}: not valid TOML: {error}") from None
        kinds = {"version": int, "name": str, "description": str, "hierarchy": bool, "sieve": list}
        _check_table(table, kinds | {"window": int}, source)
        if table.get("window", 0) < 0:
            raise CorefcoreError(f"{source}: window must be 0 (no limit) or more")
        if table.get("version", FORMAT_VERSION) > FORMAT_VERSION:
            raise CorefcoreError(f"{source}: written by a newer corefcore; upgrade to read it")
        sieves = tuple(
            _sieve(row, f"{source}, sieve {number}")
            for number, row in enumerate(table.get("sieve", []), 1)
        )
        names = [sieve.name for sieve in sieves]
        for name in names:
            if names.count(name) > 1:
                raise CorefcoreError(f"{source}: two sieves are named {name!r}")
        options = {k: table[k] for k in ("description", "hierarchy", "window") if k in table}
        return cls(table.get("name", Path(source).stem), sieves, **options)


def load_sieves(preset_or_file: str | Path) -> SieveSet:
    """A preset by name, or a sieve file by path."""
    path = Path(preset_or_file)
    if preset_or_file in PRESETS:
        path = Path(__file__).parent / "presets" / f"{preset_or_file}.toml"
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise CorefcoreError(f"{path}: a sieve file must be saved as UTF-8") from None
    except OSError:
        raise CorefcoreError(
            f"{path}: neither a readable sieve file nor a preset ({', '.join(PRESETS)})"
        ) from None
    return SieveSet.from_toml(text, str(path))


def _sieve(row: Any, place: str) -> Sieve:
    kinds: dict[str, Any] = {field.name: str for field in fields(Sieve)}
    kinds |= {"conditions": list, "forum_conditions": list, "enabled": bool}
    _check_table(row, kinds | {"threshold": (int, float)}, place)
    if not row.get("name") or not row.get("conditions"):
        raise CorefcoreError(f"{place}: a sieve needs a name and at least one condition")
    if row.get("linking", "closest") not in get_args(Linking):
        raise CorefcoreError(f"{place}: linking must be 'closest' or 'best'")
    if not 0 <= row.get("threshold", 0) <= 1:
        raise CorefcoreError(f"{place}: threshold must be between 0 and 1")
    for key in ("conditions", "forum_conditions"):
        row[key] = tuple(map(str, row.get(key, ())))
    return Sieve(**row)


def _check_table(table: Any, kinds: dict[str, Any], place: str) -> None:
    if not isinstance(table, dict):
        raise CorefcoreError(f"{place}: expected a [[sieve]] table")
    for key, value in table.items():
        if key not in kinds:
            raise CorefcoreError(f"{place}: unknown key {key!r}; the keys are {', '.join(kinds)}")
        if not isinstance(value, kinds[key]):
            raise CorefcoreError(f"{place}: {value!r} is the wrong kind of value for {key!r}")
