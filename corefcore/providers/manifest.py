"""A model folder's manifest: which provider serves each component, and with what settings."""

from enum import StrEnum
from pathlib import Path
from typing import Any

import msgspec

from corefcore.support.errors import CorefcoreError
from corefcore.support.versions import Versions

MANIFEST = "manifest.json"
CLASSIC, RULES = "classic", "rules"

Entry = dict[str, Any]


class Component(StrEnum):
    """In the order in which they run, and are trained."""

    TRIGGERS = "triggers"
    OPEN_EVENTS = "open_events"
    WORD_FIXES = "word_fixes"
    REALIS = "realis"
    ENTITIES = "entities"
    ARGUMENTS = "arguments"
    PAIRS = "pairs"
    MORE_PAIRS = "more_pairs"
    LINKS = "links"
    SUBEVENTS = "subevents"


def _name_the_providers(old: dict[str, Any]) -> dict[str, Any]:
    """Version 1 knew the classic provider alone, and rules stood in for two missing parts."""
    by_rule = {Component.REALIS: {"provider": RULES}, Component.ARGUMENTS: {"provider": RULES}}
    components = {
        name: by_rule.get(name) if entry is None else {"provider": CLASSIC, **entry}
        for name, entry in old["components"].items()
    }
    return {"base": CLASSIC, "components": components}


VERSIONS = Versions([_name_the_providers])


class Manifest(msgspec.Struct):
    """A component with no entry comes from the bundled model `base`; `null` means none."""

    version: int = VERSIONS.current
    base: str | None = None
    components: dict[Component, Entry | None] = {}

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        path = folder / MANIFEST
        if not path.is_file():
            raise CorefcoreError(f"{folder}: not a model folder, as it has no {MANIFEST}")
        try:
            stored = msgspec.json.decode(path.read_bytes())
            return msgspec.convert(VERSIONS.upgrade(stored, stored["version"], path), cls)
        except (msgspec.MsgspecError, LookupError, TypeError, AttributeError) as error:
            raise CorefcoreError(f"{path}: not a model manifest ({error})") from None

    def write(self, folder: Path) -> None:
        content = msgspec.json.format(msgspec.json.encode(self), indent=1)
        (folder / MANIFEST).write_bytes(content + b"\n")
