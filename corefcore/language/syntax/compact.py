"""The bundled Stanza networks, run by ONNX Runtime. `recipes/export_syntax.py` writes them."""

import gzip
import re
import zlib
from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np

from corefcore.language.syntax.backend import Analysis
from corefcore.language.syntax.batching import Array, Vocabulary, run_batched
from corefcore.language.syntax.lemmas import Lemmatiser
from corefcore.language.syntax.splitting import Splitter
from corefcore.language.syntax.trees import best_tree
from corefcore.support.errors import CorefcoreError
from corefcore.support.networks import open_network

TABLES, VECTORS = "tables.json.gz", "vectors.npy"
_ROOT = "<ROOT>"
_BATCH_WORDS, _BATCH_CHARACTERS = 400, 2000
_MARKS = "?？︖﹖⁇", "!！︕﹗‼"
_RUN_OF_MARKS = re.compile(f"[{''.join(_MARKS)}]{{2,}}")


class Tables(msgspec.Struct):
    vocabularies: dict[str, list[str]]
    lemmas: dict[str, dict[str, str]]


class CompactBackend:
    def __init__(self, folder: Path) -> None:
        path = folder / TABLES
        try:
            tables = msgspec.json.decode(gzip.decompress(path.read_bytes()), type=Tables)
            path = folder / VECTORS
            self._vectors = np.load(path)
        except (OSError, EOFError, ValueError, zlib.error):
            raise CorefcoreError(f"{path}: is missing or damaged; reinstall corefcore") from None
        splitter, reader, writer, self._speller, self._tagger, self._parser = (
            open_network(folder / f"{name}.onnx")
            for name in ("splitter", "lemma-reader", "lemma-writer", "speller", "tagger", "parser")
        )
        known = self._known = {name: Vocabulary(v) for name, v in tables.vocabularies.items()}
        self.split = Splitter(splitter, known["splitter characters"]).split
        self._lemmatiser = Lemmatiser(
            reader, writer, known["lemma characters"], known["lemma upos"], tables.lemmas
        )

    def analyse(self, sentences: Sequence[Sequence[str]]) -> list[list[Analysis]]:
        forms = [[_plain(word) for word in sentence] for sentence in sentences]
        spellings = self._spellings(list(dict.fromkeys(word for s in forms for word in s)))
        tagged = [
            [(self._lemmatiser.lemma(w, t[0]), *t) for w, t in zip(words, tags, strict=True)]
            for words, tags in zip(sentences, self._tags(forms, spellings), strict=True)
        ]
        inputs = [self._to_parse(*pair, spellings) for pair in zip(forms, tagged, strict=True)]
        analysed: list[list[Analysis]] = [[] for _ in sentences]
        for number, (arcs, labels) in run_batched(self._parser, inputs, _BATCH_WORDS):
            tree = self._tree(len(forms[number]) + 1, arcs, labels)
            analysed[number] = [(*w, *arc) for w, arc in zip(tagged[number], tree, strict=True)]
        return analysed

    def _tree(self, size: int, arcs: Array, labels: Array) -> list[tuple[int, str]]:
        """Each word's head (-1 for the root) and relation.

        Stanza can repair a verb's two subjects or objects, but these models switch that off.
        """
        heads, names = best_tree(arcs[:size, :size]).tolist(), self._known["relations"].units
        return [(heads[n] - 1, names[labels[n, heads[n]].argmax()]) for n in range(1, size)]

    def _spellings(self, forms: list[str]) -> dict[str | None, list[Array]]:
        """What the tagger and the parser make of each form's characters. None is the root."""
        keys = [None, *forms]
        inputs = [
            {f"{n} characters": self._known[f"{n} characters"].numbers(key or [_ROOT])
             for n in ("tagger", "parser")}
            for key in keys
        ]  # fmt: skip
        return {keys[n]: both for n, both in run_batched(self._speller, inputs, _BATCH_CHARACTERS)}

    def _tags(
        self, forms: list[list[str]], spellings: dict[str | None, list[Array]]
    ) -> list[list[tuple[str, str]]]:
        inputs = [
            self._words("tagger words", [word.lower() for word in sentence])
            | {"spellings": np.array([spellings[word][0] for word in sentence])}
            for sentence in forms
        ]
        upos, xpos = self._known["tagger upos"].units, self._known["tagger xpos"].units
        tags: list[list[tuple[str, str]]] = [[] for _ in forms]
        for number, (coarse, fine) in run_batched(self._tagger, inputs, _BATCH_WORDS):
            tags[number] = [(upos[coarse[n]], xpos[fine[n]]) for n in range(len(forms[number]))]
        return tags

    def _to_parse(
        self,
        forms: list[str],
        tagged: list[tuple[str, str, str]],
        spellings: dict[str | None, list[Array]],
    ) -> dict[str, Array]:
        columns = zip(("lemmas", "upos", "xpos"), zip(*tagged, strict=True), strict=True)
        return (
            self._words("parser words", [_ROOT, *(word.lower() for word in forms)])
            | {name: self._known[f"parser {name}"].numbers([_ROOT, *own]) for name, own in columns}
            | {"spellings": np.array([spellings[word][1] for word in (None, *forms)])}
        )

    def _words(self, vocabulary: str, words: list[str]) -> dict[str, Array]:
        vectors = self._vectors[self._known["vectors"].numbers(words)].astype(np.float32)
        return {"words": self._known[vocabulary].numbers(words), "vectors": vectors}


def _plain(word: str) -> str:
    """The networks know “?!?” as “?”."""
    if not _RUN_OF_MARKS.fullmatch(word):
        return word
    return "?" if word[0] in _MARKS[0] else "!"
