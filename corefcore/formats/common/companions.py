"""Finds the files that belong with an annotation file: its text, token table or sentence list."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePosixPath

from corefcore.formats.common.sources import Source, stem_of
from corefcore.support.files import composed

TEXT_SUFFIXES = (".txt", ".cmp.txt", ".xml", ".mpdf.xml", ".xml.xml", ".sgm", ".sgml", ".text", "")
_USUAL_FOLDERS = {"source", "sources", "src", "text", "texts", "txt", "tab", "tkn", "tokens"}
_LEVELS_UP = 3


class Companions:
    """Looks among the files given, nearest first, and then around the file on disk."""

    def __init__(self, sources: Iterable[Source], is_annotation: Callable[[Source], bool]) -> None:
        self._is_annotation = is_annotation
        self.claimed: set[Source] = set()
        self._given: dict[str, list[Source]] = defaultdict(list)
        self._beside: dict[tuple[PurePosixPath, str], list[Source]] = defaultdict(list)
        self._encoding: str | None = None
        self._listings: dict[Path, dict[str, list[Path]]] = {}
        self._surroundings: dict[tuple[Path, bool], list[Path]] = {}
        self._on_disk: dict[Path, Source] = {}
        self._uninvited: set[Source] = set()
        for source in sources:
            for stem in _stems(source.path.name):
                self._given[stem].append(source)
                self._beside[source.path.parent, stem].append(source)
            self._encoding = source.encoding
            if source.on_disk:
                self._on_disk[source.on_disk] = source

    def given(self, stem: str, suffixes: tuple[str, ...]) -> list[Source]:
        return [source for source in self._given[_folded(stem)] if source.suffix in suffixes]

    def was_given(self, source: Source) -> bool:
        """False for a file that was found on the disk, outside the user's inputs."""
        return source not in self._uninvited

    def beside(self, owner: Source, suffixes: tuple[str, ...]) -> Source | None:
        """The file of the owner's name in its own folder, which is then no document of its own."""
        found = next(
            (s for s in self._near(owner, _folded(owner.stem)) if s.suffix in suffixes), None
        )
        if found:
            self.claimed.add(found)
        return found

    def find(
        self,
        owner: Source,
        stems: Iterable[str],
        suffixes: tuple[str, ...] = TEXT_SUFFIXES,
        *,
        far: bool = False,
        annotated: bool = False,
    ) -> Source | None:
        """The nearest match, which is then no document of its own.

        On disk it may lie beside the owner or in a usual folder nearby, such as `source`;
        with `far`, also in a folder above or in any sibling folder. A corpus's annotation
        file matches only if it may be `annotated`.
        """
        for stem in stems:
            for source in self._candidates(owner, _folded(stem), suffixes, far):
                if (
                    source is not owner
                    and source.suffix in suffixes
                    and (annotated or not self._is_annotation(source))
                ):
                    self.claimed.add(source)
                    return source
        return None

    def _candidates(
        self, owner: Source, stem: str, suffixes: tuple[str, ...], far: bool
    ) -> Iterator[Source]:
        def remoteness(source: Source) -> tuple[int, int, int]:
            shared = len(set(owner.path.parents) & set(source.path.parents))
            return -shared, len(source.path.parts), suffixes.index(source.suffix)

        near = [source for source in self._near(owner, stem) if source.suffix in suffixes]
        yield from sorted(near, key=lambda source: suffixes.index(source.suffix))
        yield from sorted(self.given(stem, suffixes), key=remoteness)
        if (folder := owner.folder) is None:
            return
        if (folder, far) not in self._surroundings:
            self._surroundings[folder, far] = _folders_around(folder, far)
        for other in self._surroundings[folder, far]:
            yield from self._in(other, stem)

    def _near(self, owner: Source, stem: str) -> Iterable[Source]:
        if owner.folder:
            return self._in(owner.folder, stem)
        return self._beside[owner.path.parent, stem]

    def _in(self, folder: Path, stem: str) -> Iterator[Source]:
        if folder not in self._listings:
            self._listings[folder] = defaultdict(list)
            for path in _entries(folder, folders=False):
                for own_stem in _stems(path.name):
                    self._listings[folder][own_stem].append(path)
        for path in self._listings[folder].get(stem, ()):
            if (resolved := path.resolve()) not in self._on_disk:
                self._on_disk[resolved] = found = Source.at(path)
                found.encoding = self._encoding
                self._uninvited.add(found)
            yield self._on_disk[resolved]


def _folded(stem: str) -> str:
    return composed(stem).casefold()


def _stems(file_name: str) -> set[str]:
    """`a.txt.tab` may belong to the document `a` or to the document `a.txt`."""
    return {_folded(stem_of(file_name)), _folded(file_name.rpartition(".")[0])} - {""}


def _folders_around(folder: Path, far: bool) -> list[Path]:
    above = list(folder.parents[: _LEVELS_UP if far else 1])
    around = []
    for base in (folder, *above):
        for usual in _entries(base, folders=True):
            if usual.name.casefold() in _USUAL_FOLDERS:
                around += [usual, *_entries(usual, folders=True)]
    return [*around, *above, *_entries(folder.parent, folders=True)] if far else around


def _entries(folder: Path, folders: bool) -> list[Path]:
    try:
        with os.scandir(folder) as entries:
            return sorted(Path(e) for e in entries if (e.is_dir() if folders else e.is_file()))
    except OSError:  # a neighbouring folder that is not ours to read
        return []
