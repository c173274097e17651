"""A model folder's manifest: which provider serves each component, and with what settings."""

import hashlib
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from corefcore.core.document import Document
from corefcore.support.disk_cache import fingerprint
from corefcore.support.errors import CorefcoreError
from corefcore.support.locations import MODELS
from corefcore.support.versions import Versions

MANIFEST = "manifest.json"
CLASSIC, ENCODER, RULES = "classic", "encoder", "rules"
BUNDLED = {ENCODER: MODELS / "encoder", "broad": MODELS / "broad", CLASSIC: MODELS / "events"}
DEFAULT_MODEL = ENCODER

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


class Training(msgspec.Struct):
    """How a model was made. Documents are known by `text_digest`, which gives no word away."""

    corefcore: str
    seed: int
    train: list[str]
    dev: list[str]


def text_digest(text: str) -> str:
    return hashlib.sha256("".join(text.split()).encode(errors="replace")).hexdigest()[:12]


def seen_warning(seen: int, total: int) -> str:
    which = f"{seen:,} of these {total:,} documents" if total > 1 else "this document"
    return f"The model learned from {which}, so its scores are too high."


class Manifest(msgspec.Struct):
    """A component with no entry comes from the bundled model `base`; `null` means none."""

    version: int = VERSIONS.current
    base: str | None = None
    components: dict[Component, Entry | None] = {}
    training: Training | None = None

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


class Lineage:
    """A model's manifest and those of the bundled models behind it. Nothing is loaded.

    `model` is a folder, or else the name of a bundled model.
    """

    def __init__(self, model: str | Path | None = None) -> None:
        name = str(model or DEFAULT_MODEL)
        is_own = model and (Path(model) / MANIFEST).exists()
        self.folder = Path(name) if is_own else BUNDLED.get(name, Path(name))
        self.manifests = {self.folder: (manifest := Manifest.read(self.folder))}
        while manifest.base in BUNDLED and (base := BUNDLED[manifest.base]) not in self.manifests:
            self.manifests[base] = manifest = Manifest.read(base)

    @property
    def name(self) -> str:
        return bundled_name(self.folder) or self.folder.resolve().name

    @cached_property
    def identity(self) -> str:
        """Changes with the content of any of its files."""
        return fingerprint(*self.manifests)

    def origin(self, component: Component) -> tuple[Path, Entry | None]:
        """The folder that a component comes from, and its entry there."""
        listed = ((at, m.components) for at, m in self.manifests.items())
        return next(((at, c[component]) for at, c in listed if component in c), (self.folder, None))

    def borrowed(self) -> list[Component]:
        """The components that rest on a bundled model's data, and so come under its terms."""
        origins = {component: self.origin(component) for component in Component}
        return [
            component
            for component, (folder, entry) in origins.items()
            if entry and entry["provider"] != RULES
            if bundled_name(folder) or entry["provider"] == ENCODER
        ]

    def has_seen(self, document: Document) -> bool:
        """Whether it was trained or tuned on this text."""
        return text_digest(document.text) in self._seen

    @cached_property
    def _seen(self) -> set[str]:
        records = (manifest.training for manifest in self.manifests.values())
        return {digest for record in records if record for digest in (*record.train, *record.dev)}


def bundled_name(folder: Path) -> str:
    return next((name for name, place in BUNDLED.items() if place == folder), "")
