"""Phrase structure projected from a dependency tree."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from corefcore.language.importing import IMPORT_LOCK
from corefcore.language.parse import Sentence, Word

if TYPE_CHECKING:
    from nltk import Tree

_PHRASE = {"NOUN": "NP", "PROPN": "NP", "PRON": "NP", "NUM": "NP", "VERB": "VP", "AUX": "VP",
           "ADJ": "ADJP", "ADV": "ADVP"}  # fmt: skip
_STAYS_A_WORD = ("compound", "flat", "amod", "nummod", "aux", "cop", "fixed", "det")


class PhraseStructure:
    """An `nltk.Tree` whose leaves are word indices, and the paper's features of it."""

    def __init__(self, sentence: Sentence) -> None:
        roots = [_project(sentence, word) for word in sentence.words if word.head < 0]
        self.tree = _tree_class()("ROOT", roots)
        self._above: dict[int, list[Tree]] = {}
        self._record(self.tree, [])

    def _record(self, node: Tree, above: list[Tree]) -> None:
        if isinstance(node[0], int):
            self._above[node[0]] = above
            return
        above = [node, *above]
        for child in node:
            self._record(child, above)

    def depth(self, word: Word) -> int:
        return len(self._above[word.index])

    def path_to_root(self, word: Word) -> list[str]:
        return [node.label() for node in self._above[word.index]]

    def phrase_type(self, word: Word) -> str:
        return str(self._above[word.index][0].label())

    def expansion(self, word: Word) -> str:
        """The rule that expands the word's parent, such as `VP>VBD NP PP`."""
        parent = self._above[word.index][0]
        return f"{parent.label()}>{' '.join(child.label() for child in parent)}"

    def path(self, source: Word, target: Word) -> str:
        up, down = self._above[source.index], self._above[target.index]
        shared = sum(a is b for a, b in zip(reversed(up), reversed(down), strict=False))
        rising = "<".join(node.label() for node in up[: len(up) - shared + 1])
        return ">".join([rising, *(node.label() for node in reversed(down[:-shared]))])


@lru_cache(maxsize=512)
def phrase_structure(sentence: Sentence) -> PhraseStructure:
    return PhraseStructure(sentence)


@cache
def _tree_class() -> Any:
    """NLTK takes seconds to import, and a cached document never needs it."""
    with IMPORT_LOCK:
        from nltk import Tree

    return Tree


def _project(sentence: Sentence, word: Word) -> Tree:
    leaf = _tree_class()(word.xpos or word.upos, [word.index])
    children = sentence.children(word)
    if not children and (word.upos not in _PHRASE or word.relation.startswith(_STAYS_A_WORD)):
        return leaf
    markers = [c for c in children if c.relation in ("case", "mark") and c.index < word.index]
    subjects = [c for c in children if c.relation.startswith(("nsubj", "csubj", "expl"))]
    last_outside = max((c.index for c in subjects if c.index < word.index), default=-1)
    others = [child for child in children if child not in markers]
    outside = [c for c in others if c.index <= last_outside or c in subjects]
    inside = [child for child in others if child not in outside]

    def wrap(label: str, head: Tree, dependents: list[Word]) -> Tree:
        left = [_project(sentence, c) for c in dependents if c.index < word.index]
        right = [_project(sentence, c) for c in dependents if c.index > word.index]
        return _tree_class()(label, [*left, head, *right])

    node = wrap(_PHRASE.get(word.upos, "X"), leaf, inside)
    if outside:
        node = wrap("S", node, outside)
    if markers:
        node = wrap("PP" if markers[0].relation == "case" else "SBAR", node, markers)
    return node
