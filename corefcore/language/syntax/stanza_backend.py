"""Any Stanza models, run by Stanza itself. It and torch are an extra, imported on first use."""

import logging
import threading
from collections.abc import Sequence
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from corefcore.language.importing import IMPORT_LOCK
from corefcore.language.syntax.backend import Analysis, Token
from corefcore.support.errors import CorefcoreError

BATCH_WORDS = 400  # small batches pad less, which the parser pays for quadratically


def stanza_version() -> str:
    try:
        return version("stanza")
    except PackageNotFoundError:
        raise CorefcoreError(
            "other syntax models than 'compact' need Stanza: pip install 'corefcore[stanza]', "
            "or in a checkout, make install EXTRAS=stanza"
        ) from None


class StanzaBackend:
    """`folder` is None for Stanza's own download."""

    def __init__(self, folder: Path | None) -> None:
        with IMPORT_LOCK:
            import stanza
            import torch

        torch.set_num_threads(1)  # a second thread makes these small models slower
        source: dict[str, Any] = {"dir": str(folder), "download_method": None}
        if folder is None:
            source = {"download_method": stanza.DownloadMethod.REUSE_RESOURCES}
        try:
            self._pipeline = stanza.Pipeline(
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
        self._lock = threading.Lock()  # a pipeline is not thread-safe

    def split(self, paragraphs: Sequence[str]) -> list[list[list[Token]]]:
        splitters = [name for name in ("tokenize", "mwt") if name in self._pipeline.processors]
        with self._lock:
            split = self._pipeline.bulk_process(list(paragraphs), processors=splitters)
        return [[[_token(word) for word in s.words] for s in p.sentences] for p in split]

    def analyse(self, sentences: Sequence[Sequence[str]]) -> list[list[Analysis]]:
        from stanza import Document

        if not sentences:
            return []
        words = [[{"id": n, "text": text} for n, text in enumerate(s, 1)] for s in sentences]
        with self._lock:
            done = self._pipeline.process(Document(words), processors=["pos", "lemma", "depparse"])
        return [[_analysis(word) for word in sentence.words] for sentence in done.sentences]


def _token(word: Any) -> Token:
    """Words split from a multi-word token may lack offsets of their own."""
    holder = word if word.start_char is not None else word.parent
    return Token(word.text, holder.start_char, holder.end_char)


def _analysis(word: Any) -> Analysis:
    lemma = (word.lemma or word.text).lower()
    return lemma, word.upos, word.xpos or "", int(word.head) - 1, word.deprel
