"""From a document to its `Parse`."""

import threading
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial
from pathlib import Path

from corefcore.core.document import Document
from corefcore.language import wordnet
from corefcore.language.layout import detect_layout
from corefcore.language.parse import Parse, Sentence, Word
from corefcore.language.prose import Prose, paragraphs_of
from corefcore.language.syntax.backend import Backend, ParsedParagraph, Row, parse_paragraphs
from corefcore.language.syntax.compact import CompactBackend
from corefcore.language.syntax.stanza_backend import StanzaBackend, stanza_version
from corefcore.support.disk_cache import fingerprint, kept
from corefcore.support.errors import CorefcoreError
from corefcore.support.locations import MODELS
from corefcore.support.progress import Progress

BATCH_CHARACTERS = 12_000  # bounds memory, and sets how often progress moves
COMPACT = MODELS / "syntax"
_LOADING = threading.Lock()


class Parser:
    def __init__(self, syntax: str | Path = "compact", cache: bool = False) -> None:
        self._folder = _syntax_folder(syntax)
        self._stanza = "" if syntax == "compact" else stanza_version()
        self._cache = cache

    @cached_property
    def identity(self) -> str:
        """Changes with anything that could change a paragraph's parse."""
        models = [self._folder / "en" if self._stanza else self._folder] if self._folder else []
        return self._stanza + fingerprint(Path(__file__).with_name("syntax"), *models)

    def warm_up(self) -> None:
        self._backend()

    def _backend(self) -> Backend:
        """The process's one backend for these models, loaded on first use."""
        with _LOADING:
            return _load(self._folder)

    def parse(self, document: Document, progress: Progress | None = None) -> Parse:
        layout = detect_layout(document)
        blocks = paragraphs_of(document.text, layout)
        paragraphs = list(dict.fromkeys(block.text for block in blocks))
        work = partial(self._parse_paragraphs, paragraphs, progress)
        if self._cache:
            maker = "\n".join([self.identity, *paragraphs])
            work = partial(kept, document.text, maker, list[ParsedParagraph], work)
        parsed = dict(zip(paragraphs, work(), strict=True))
        rows = ((block, sentence) for block in blocks for sentence in parsed[block.text])
        sentences = tuple(_sentence(number, *pair) for number, pair in enumerate(rows))
        return Parse(document.text, layout, sentences)

    def _parse_paragraphs(
        self, paragraphs: Sequence[str], progress: Progress | None
    ) -> list[ParsedParagraph]:
        parsed: list[ParsedParagraph] = []
        for batch in _batches(paragraphs):
            if progress:
                progress(len(parsed) / len(paragraphs), "Parsing")
            parsed += parse_paragraphs(self._backend(), batch)
        return parsed


def _syntax_folder(syntax: str | Path) -> Path | None:
    """The folder that `--syntax` names; None for Stanza's own download."""
    if syntax in ("compact", "official"):
        return COMPACT if syntax == "compact" else None
    if not Path(syntax, "resources.json").is_file():
        raise CorefcoreError(
            f"{syntax}: the syntax models must be 'compact', 'official' "
            "or a Stanza folder that holds resources.json"
        )
    return Path(syntax)


@cache
def _load(folder: Path | None) -> Backend:
    return CompactBackend(COMPACT) if folder == COMPACT else StanzaBackend(folder)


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
        text = prose.text[row[0] : row[1]]
        lemma = wordnet.checked_lemma(row[2], text.lower()) if row[3] == "VERB" else row[2]
        words.append(Word(number, index, start, end, text, lemma, *row[3:]))
    return Sentence(tuple(words))
