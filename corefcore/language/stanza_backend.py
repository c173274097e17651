"""Loads Stanza and turns paragraphs into rows of words. Torch is imported on first use."""

import logging
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from corefcore.language.importing import IMPORT_LOCK
from corefcore.support.errors import CorefcoreError
from corefcore.support.locations import MODELS

# start, end, lemma, upos, xpos, head, relation; offsets count from the paragraph's start
Row = tuple[int, int, str, str, str, int, str]
ParsedParagraph = list[list[Row]]

MAX_SENTENCE_WORDS = 120  # the parser's cost grows at least with the square of the length
BATCH_WORDS = 400  # small batches pad less, which the parser pays for quadratically
_LOCK = threading.RLock()  # a Stanza pipeline is not thread-safe


def syntax_folder(syntax: str | Path) -> Path | None:
    """The folder that `--syntax` names; None for Stanza's own download."""
    if syntax == "official":
        return None
    folder = MODELS / "syntax" if syntax == "compact" else Path(syntax)
    if not (folder / "resources.json").is_file():
        raise CorefcoreError(
            f"{syntax}: the syntax models must be 'compact', 'official' "
            "or a Stanza folder that holds resources.json"
        )
    return folder


def load(folder: Path | None) -> Any:
    """The process's one pipeline for a folder."""
    with _LOCK:
        return _load(folder)


@cache
def _load(folder: Path | None) -> Any:
    with IMPORT_LOCK:
        import stanza
        import torch

    from corefcore.language import tree_decoder

    torch.set_num_threads(1)  # a second thread makes these small models slower
    source: dict[str, Any] = {"dir": str(folder), "download_method": None}
    if folder is None:
        source = {"download_method": stanza.DownloadMethod.REUSE_RESOURCES}
    try:
        pipeline = stanza.Pipeline(
            "en",
            processors="tokenize,pos,lemma,depparse",
            use_gpu=False,  # it may be another person's, and these models gain little from one
            depparse_batch_size=BATCH_WORDS,
            logging_level=logging.getLevelName(logging.ERROR),
            **source,
        )
    except Exception as error:  # Stanza passes on whatever its downloader and torch raise
        if folder is None:
            raise CorefcoreError(
                f"Stanza's official models could not be downloaded ({type(error).__name__}). "
                "They need a network once; --syntax compact works offline."
            ) from None
        cause = next(iter(str(error).splitlines()), type(error).__name__)
        raise CorefcoreError(f"{folder}: Stanza cannot load these models: {cause}") from None
    tree_decoder.install(pipeline)
    return pipeline


def parse_paragraphs(folder: Path | None, paragraphs: Sequence[str]) -> list[ParsedParagraph]:
    with _LOCK:
        pipeline = _load(folder)
        import stanza  # after _load, which makes the first import under its lock

        splitters = [name for name in ("tokenize", "mwt") if name in pipeline.processors]
        split = pipeline.bulk_process(list(paragraphs), processors=splitters)
        sentences = [
            (number, piece)
            for number, paragraph in enumerate(split)
            for sentence in paragraph.sentences
            for piece in _shorten([_located(word) for word in sentence.words])
        ]
        parsed: list[ParsedParagraph] = [[] for _ in paragraphs]
        if not sentences:
            return parsed
        words = [[{"id": n, "text": w[0]} for n, w in enumerate(s, 1)] for _, s in sentences]
        tagged = pipeline.process(stanza.Document(words), processors=["pos", "lemma", "depparse"])
    for (number, piece), sentence in zip(sentences, tagged.sentences, strict=True):
        parsed[number].append(
            [
                (
                    start,
                    end,
                    (w.lemma or text).lower(),
                    w.upos,
                    w.xpos or "",
                    int(w.head) - 1,
                    w.deprel,
                )
                for (text, start, end), w in zip(piece, sentence.words, strict=True)
            ]
        )
    return parsed


def _located(word: Any) -> tuple[str, int, int]:
    """Words split from a multi-word token may lack offsets of their own."""
    holder = word if word.start_char is not None else word.parent
    return word.text, holder.start_char, holder.end_char


def _shorten(words: list[tuple[str, int, int]]) -> list[list[tuple[str, int, int]]]:
    """Cut run-on text, at punctuation where there is some."""
    pieces = []
    start = 0
    while len(words) - start > MAX_SENTENCE_WORDS:
        window = range(start + MAX_SENTENCE_WORDS // 3, start + MAX_SENTENCE_WORDS)
        cut = max(window, key=lambda i: (words[i][0] in ".!?;", words[i][0] == ",", i)) + 1
        pieces.append(words[start:cut])
        start = cut
    return [*pieces, words[start:]]
