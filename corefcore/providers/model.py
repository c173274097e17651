"""A trained model: a folder of CRFsuite files, arrays and JSON under a versioned manifest.

The manifest has an entry for each component. A missing entry means the bundled component;
`null` means the model does without it.
"""

import gzip
import json
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

from corefcore.core.document import UNTYPED, Annotation
from corefcore.core.ontology import Ontology, rich_ere
from corefcore.providers.classic.arguments import RoleClassifier
from corefcore.providers.classic.extractor import Extractor
from corefcore.providers.classic.known_pairs import KnownPairs
from corefcore.providers.classic.pair_model import PairModel
from corefcore.providers.classic.pairs import PairModels
from corefcore.providers.classic.parents import ParentChooser
from corefcore.providers.classic.tagger import Tagger
from corefcore.providers.classic.triggers import OpenTriggers, TypedTriggers
from corefcore.providers.classic.word_fixes import WordFixes
from corefcore.providers.forest import Forest
from corefcore.providers.linear import LinearModel
from corefcore.support.errors import CorefcoreError
from corefcore.support.locations import MODELS

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
BUNDLED = MODELS / "events"
COMPONENTS = ("triggers", "open_events", "realis", "entities", "arguments", "pairs", "subevents")
WORD_FIXES = "word_fixes"
MORE_PAIRS = "more_pairs"
_DAMAGE = (OSError, ValueError, LookupError, TypeError, EOFError, zipfile.BadZipFile, zlib.error)

Entry = dict[str, Any]
T = TypeVar("T")


class Model:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = Path(folder or BUNDLED)
        self._manifests = {place: read_manifest(place) for place in (self.folder, BUNDLED)}
        self.ontology = self._load("triggers", _ontology) or Ontology(())
        self.extractor = Extractor(
            self._load("triggers", _typed_triggers),
            self._load("open_events", _open_triggers),
            self._load("realis", lambda at, _: LinearModel.load(at / "realis.npz")),
            self._load("entities", lambda at, _: Tagger(at / "entities.crfsuite.gz")),
            self._load("arguments", _role_classifier),
            self._load(WORD_FIXES, lambda _, entry: WordFixes(dict(entry["words"]))) or WordFixes(),
        )
        self.parents = self._load("subevents", ParentChooser.load)

    @cached_property
    def pairs(self) -> PairModels:
        pairs = self._load("pairs", _pair_models)
        if pairs is None:
            raise CorefcoreError(f"{self.folder / MANIFEST}: a model needs its pairs component")
        more = self._load(MORE_PAIRS, lambda _, entry: KnownPairs.from_json(entry["counts"]))
        return pairs if more is None else replace(pairs, known=pairs.known + more)

    @property
    def subtypes(self) -> tuple[str, ...]:
        """Those the model can give a mention."""
        taught = (name for names in self.extractor.fixes.subtypes.values() for name in names)
        untyped = [UNTYPED] if self.extractor.untyped else []
        return tuple(dict.fromkeys([*self.ontology.subtypes, *taught, *untyped]))

    def threshold(self, condition: str) -> float:
        return self.pairs.thresholds[condition]

    def adapt(self, annotation: Annotation) -> Annotation:
        return self.ontology.adapt(annotation)

    def _load(self, component: str, loader: Callable[[Path, Entry], T]) -> T | None:
        place = self.folder if component in self._manifests[self.folder] else BUNDLED
        entry = self._manifests[place].get(component)
        return None if entry is None else _guarded(place, component, partial(loader, place, entry))


def read_manifest(folder: Path) -> dict[str, Entry | None]:
    path = folder / MANIFEST
    if not path.is_file():
        raise CorefcoreError(f"{folder}: not a model folder, as it has no {MANIFEST}")
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["version"] > FORMAT_VERSION:
            raise CorefcoreError(f"{path}: written by a newer corefcore; upgrade to use it")
        return dict(manifest["components"])
    except _DAMAGE as error:
        raise CorefcoreError(f"{path}: not a model manifest ({error!r})") from None


def write_manifest(folder: Path, components: dict[str, Entry | None]) -> None:
    manifest = {"version": FORMAT_VERSION, "components": components}
    (folder / MANIFEST).write_bytes(json.dumps(manifest, indent=1).encode() + b"\n")


def _guarded(folder: Path, component: str, load: Callable[[], T]) -> T:
    try:
        return load()
    except _DAMAGE as error:
        raise CorefcoreError(f"{folder}: the {component} component is damaged: {error}") from None


def _ontology(_: Path, entry: Entry) -> Ontology:
    return rich_ere() if entry["ontology"] == "Rich ERE" else Ontology(tuple(entry["ontology"]))


def _typed_triggers(folder: Path, entry: Entry) -> TypedTriggers:
    taggers = [Tagger(folder / Path(name).name) for name in entry["files"]]
    return TypedTriggers(taggers, entry["threshold"], entry["rare"], frozenset(entry["lexicon"]))


def _open_triggers(folder: Path, entry: Entry) -> OpenTriggers:
    return OpenTriggers(Tagger(folder / "open-events.crfsuite.gz"), entry["threshold"])


def _role_classifier(folder: Path, entry: Entry) -> RoleClassifier:
    return RoleClassifier(LinearModel.load(folder / "roles.npz"), entry["roles"], entry["margin"])


def _pair_models(folder: Path, entry: Entry) -> PairModels:
    known = json.loads(gzip.decompress((folder / "known-pairs.json.gz").read_bytes()))
    svm = partial(PairModel.load, folder / "pair-svm.npz")
    return PairModels(
        KnownPairs.from_json(known),
        cache(partial(_guarded, folder, "pairs", svm)),  # the default preset never needs it
        Forest.load(folder / "ranker.npz"),
        entry["thresholds"],
    )
