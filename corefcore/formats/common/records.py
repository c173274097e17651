"""JSON with its shape checked, so that a wrong field is named instead of crashing a reader."""

import json
import re
from typing import Annotated, Any, TypeVar

import msgspec

from corefcore.formats.common.decoding import encodable
from corefcore.support.errors import CorefcoreError

T = TypeVar("T")
Fields = dict[str, Any]
Offset = Annotated[int, msgspec.Meta(ge=0, lt=10**12)]
_KINDS = {"str": "text", "int": "a whole number", "array": "a list", "object": "an object"}


def parse_json(text: str) -> Any:
    try:
        value = json.loads(text)
        if re.search(r"\\u[dD][89a-fA-F]", text):  # perhaps half a surrogate pair
            value = json.loads(encodable(json.dumps(value, ensure_ascii=False)))
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text else ""
        raise CorefcoreError(f"{line}column {error.colno}: not valid JSON ({error.msg})") from None
    except RecursionError:
        raise CorefcoreError("the JSON is nested too deeply") from None
    except ValueError:
        raise CorefcoreError("the JSON holds a number that is too long") from None
    return value


def checked(value: object, kind: type[T], path: str = "") -> T:
    """The value as a `kind`. Null is absent, and `2.0` or `"2"`, as scripts write, is 2."""
    try:
        return msgspec.convert(_stated(value), kind, strict=False)
    except RecursionError:
        raise CorefcoreError("the JSON is nested too deeply") from None
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$")
        place = (path + place.rstrip("`")).lstrip(".")
    if missing := re.fullmatch(r"Object missing required field `(.*)`", cause):
        raise CorefcoreError(f"{place}.{missing[1]} is missing".lstrip("."))
    if (wanted := re.match(r"Expected `(\w+)[^`]*`([^,]*)", cause)) and wanted[1] in _KINDS:
        raise CorefcoreError(f"{place or 'the record'} should be {_KINDS[wanted[1]]}{wanted[2]}")
    raise CorefcoreError(f"{place or 'the record'}: {cause}")


def _stated(value: object) -> object:
    if isinstance(value, dict):
        return {key: _stated(item) for key, item in value.items() if item is not None}
    return [_stated(item) for item in value] if isinstance(value, list) else value


def as_text(value: object) -> str:
    """A data frame writes the id 12 as 12.0."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
