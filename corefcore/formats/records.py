"""JSON with its shape checked, so that a wrong field is named instead of crashing a reader."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from corefcore.core.document import Range
from corefcore.formats.decoding import encodable
from corefcore.support.errors import CorefcoreError

T = TypeVar("T")
_WHOLE = re.compile(r"\d{1,12}(\.0)?")
_KINDS = {str: "text", int: "a whole number", list: "a list", dict: "an object"}


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text else ""
        raise CorefcoreError(f"{line}column {error.colno}: not valid JSON ({error.msg})") from None
    except RecursionError:
        raise CorefcoreError("the JSON is nested too deeply") from None
    except ValueError:
        raise CorefcoreError("the JSON holds a number that is too long") from None


def checked(value: object, kind: type[T], what: str) -> T:
    if kind is int and isinstance(value, float | str) and _WHOLE.fullmatch(str(value)):
        value = int(float(value))  # as data frames and scripts write them
    if not isinstance(value, kind) or isinstance(value, bool):
        raise CorefcoreError(f"{what} should be {_KINDS[kind]}")
    return encodable(value) if isinstance(value, str) else value  # type: ignore[return-value]


def checked_list(value: object, kind: type[T], what: str, length: int | None = None) -> list[T]:
    items = checked(value, list, what)
    if length is not None and len(items) != length:
        raise CorefcoreError(f"{what} should have {length} items, not {len(items)}")
    return [checked(item, kind, f"each item of {what}") for item in items]


def checked_range(value: object, what: str) -> Range:
    start, end = checked_list(value, int, what, 2)
    if not 0 <= start <= end:
        raise CorefcoreError(f"{what} runs from {start} to {end}")
    return start, end


@dataclass(frozen=True, slots=True)
class Record:
    """A JSON object and the path to it. A field that is null counts as absent."""

    fields: Mapping[str, Any]
    path: str = ""

    @classmethod
    def of(cls, value: object, path: str = "") -> Record:
        return cls(checked(value, dict, path or "the record"), path)

    def __contains__(self, key: str) -> bool:
        return self.fields.get(key) is not None

    def place(self, key: str) -> str:
        return f"{self.path}.{key}" if self.path else key

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        if key in self:
            return checked(self.fields[key], kind, self.place(key))
        if default is None:
            raise CorefcoreError(f"{self.place(key)} is missing")
        return default

    def each(self, key: str, kind: type[T]) -> list[T]:
        return checked_list(self.get(key, list, []), kind, self.place(key))

    def record(self, key: str) -> Record:
        return Record(self.get(key, dict, {}), self.place(key))

    def records(self, key: str) -> list[Record]:
        items = self.get(key, list, [])
        return [Record.of(item, f"{self.place(key)}[{n}]") for n, item in enumerate(items)]
