"""Runs the encoder over a document's prose, once."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from corefcore.core.document import Range, Span
from corefcore.language.layout import Layout
from corefcore.language.parse import Parse
from corefcore.language.prose import paragraphs_of
from corefcore.providers.encoder.words import (
    FIRST,
    LAST,
    Indices,
    Vectors,
    Words,
    covering,
    windows,
)
from corefcore.providers.protocols import Source
from corefcore.support.disk_cache import fingerprint, kept
from corefcore.support.memo import Memo
from corefcore.support.networks import open_network

NETWORK, TOKENIZER = "encoder.onnx", "tokenizer.json"
WIDTH = 768  # a word's vector in its context, and then out of it
BYTES_KEPT = 128 * 2**20  # about 85,000 words
WINDOWS_AT_ONCE = 2  # the encoder outlasts the parser beside it, and then has its core too


@dataclass(frozen=True, eq=False)
class Reading:
    """`origins` and `vectors` have a row for each word: its source offsets, and its meaning."""

    words: Words
    origins: Indices
    vectors: np.ndarray[Any, np.dtype[np.float16]]

    def stretch(self, span: Span) -> Range:
        """The words under a span's first piece, or else the nearest one."""
        return covering(self.origins, span.pieces[0])

    def pooled(self, stretches: Sequence[Range]) -> Vectors:
        rows = [self.vectors[start:end].mean(0, np.float32) for start, end in stretches]
        return np.array(rows, np.float32).reshape(-1, WIDTH)


class Network:
    """Readings are kept in memory up to a size, and with `cache` on disk as well."""

    def __init__(self, folder: Path, cache: bool) -> None:
        self._folder, self._cache = folder, cache
        self._readings: Memo[Reading] = Memo(
            BYTES_KEPT, lambda r: min(r.vectors.nbytes, BYTES_KEPT)
        )

    @staticmethod
    def of(source: Source) -> Network:
        """The heads must have been fitted on it."""
        folder, identity = verified(source, "network", NETWORK, TOKENIZER)
        return _networks.get((identity, source.cache), lambda: Network(folder, source.cache))

    def reading(self, parse: Parse) -> Reading:
        return self.read(parse.text, parse.layout)

    def read(self, text: str, layout: Layout) -> Reading:
        return self._readings.get((text, layout.identity), partial(self._read, text, layout))

    def release(self, parse: Parse) -> None:
        self._readings.discard((parse.text, parse.layout.identity))

    def _read(self, text: str, layout: Layout) -> Reading:
        paragraphs = paragraphs_of(text, layout)
        words = Words.of("".join(f"{p.text}\n" for p in paragraphs), self._tokenizer)
        if not len(words.pieces):  # any mentions still need a word
            return Reading(Words.of(".", self._tokenizer), np.zeros((1, 2), np.int64), _NOTHING)
        places = (place for p in paragraphs for place in (*p.origins, p.origins[-1]))
        table = np.fromiter(chain.from_iterable(places), np.int64).reshape(-1, 2)
        origins = np.stack([table[words.ranges[:, 0], 0], table[words.ranges[:, 1] - 1, 1]], axis=1)
        encode = partial(self._encode, words)
        if self._cache:
            encode = partial(kept, text, f"{identity_of(self._folder)} {words.text}", bytes, encode)
        return Reading(words, origins, np.frombuffer(encode(), np.float16).reshape(-1, WIDTH))

    def _encode(self, words: Words) -> bytes:
        session = self._session

        def encode(window: tuple[Range, Range]) -> Any:
            (start, end), (first, last) = window
            row = np.array([[FIRST, *words.pieces[start:end], LAST]])
            (found,) = session.run(None, {"pieces": row})
            return found[0, 1 + first : 1 + last].astype(np.float16)

        with ThreadPoolExecutor(WINDOWS_AT_ONCE) as pool:
            parts = list(pool.map(encode, windows(len(words.pieces))))
        return np.concatenate(parts)[words.first_piece].tobytes()

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        return Tokenizer.from_file(str(self._folder / TOKENIZER))

    @cached_property
    def _session(self) -> Any:
        return open_network(self._folder / NETWORK)


def identity_of(folder: Path, network: str = NETWORK, names: str = TOKENIZER) -> str:
    return fingerprint(folder / network, folder / names)[:16]


def verified(source: Source, key: str, network: str, names: str) -> tuple[Path, str]:
    """A network's folder and identity, which must be the one under `key` in the manifest."""
    folder = source.find(network).parent
    identity = identity_of(folder, network, names)
    if identity != source.entry[key]:
        raise ValueError(
            f"{folder / network} or its {names} is missing, damaged, "
            "or not the network that this model was trained on"
        )
    return folder, identity


_NOTHING = np.zeros((1, WIDTH), np.float16)
_networks: Memo[Network] = Memo(2)  # all of a process's models share one, and its readings
