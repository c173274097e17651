"""From a document to its `Parse`."""

from collections.abc import Iterator, Sequence
from importlib.metadata import version
from pathlib import Path

from corefcore.disk_cache import DiskCache
from corefcore.document import Document
from corefcore.language import stanza_backend
from corefcore.language.layout import detect_layout
from corefcore.language.parse import Parse, Sentence, Word
from corefcore.language.prose import Prose, prose_of
from corefcore.language.stanza_backend import ParsedParagraph, Row
from corefcore.progress import Progress

BATCH_CHARACTERS = 12_000  # bounds memory, and sets how often progress moves


class Parser:
    def __init__(self, syntax: str | Path = "compact", cache: bool = False) -> None:
        self._folder = stanza_backend.syntax_folder(syntax)
        self.identity = self._identity(syntax)
        self._cache = DiskCache("parses", self.identity) if cache else None

    def warm_up(self) -> None:
        stanza_backend.load(self._folder)

    def parse(self, document: Document, progress: Progress | None = None) -> Parse:
        layout = detect_layout(document)
        blocks = [prose_of(document.text, layout, block) for block in layout.blocks]
        blocks = [block for block in blocks if block.text]
        parsed = self.parse_paragraphs([block.text for block in blocks], progress)
        rows = ((block, sentence) for block in blocks for sentence in parsed[block.text])
        sentences = tuple(_sentence(number, *pair) for number, pair in enumerate(rows))
        return Parse(document.text, layout, sentences)

    def parse_paragraphs(
        self, paragraphs: Sequence[str], progress: Progress | None = None
    ) -> dict[str, ParsedParagraph]:
        parsed = self._cache.get(paragraphs) if self._cache else {}
        missing = [text for text in dict.fromkeys(paragraphs) if text not in parsed]
        done = 0
        for batch in _batches(missing):
            if progress:
                progress(done / len(missing), "Parsing")
            results = stanza_backend.parse_paragraphs(self._folder, batch)
            fresh = dict(zip(batch, results, strict=True))
            if self._cache:
                self._cache.put(fresh)
            parsed |= fresh
            done += len(batch)
        return parsed

    def _identity(self, syntax: str | Path) -> str:
        files = sorted(self._folder.glob("en/*/*.pt")) if self._folder else []
        if syntax == "compact":  # a reinstall changes dates, but not the models
            return f"compact {[file.stat().st_size for file in files]}"
        return f"{syntax} {version('stanza')} {[file.stat().st_mtime_ns for file in files]}"


def _batches(paragraphs: Sequence[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for paragraph in paragraphs:
        batch.append(paragraph)
        size += len(paragraph)
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _sentence(number: int, prose: Prose, rows: Sequence[Row]) -> Sentence:
    words = []
    for index, row in enumerate(rows):
        start, end = prose.origins[row[0]][0], prose.origins[row[1] - 1][1]
        words.append(Word(number, index, start, end, prose.text[row[0] : row[1]], *row[2:]))
    return Sentence(tuple(words))
