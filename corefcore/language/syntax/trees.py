"""The likeliest dependency tree under a parser's scores. Word 0 is the root."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from corefcore.language.syntax.batching import Array

# A word has at most one dependent from each of these sets.
_SOLE = (("nsubj", "csubj", "nsubj:pass", "csubj:pass"), ("nsubj:outer", "csubj:outer"), ("obj",))
_MOST_REPAIRS = 5


class TreeDecoder:
    def __init__(self, relations: Sequence[str]) -> None:
        self._relations = relations
        sets = [tuple(relations.index(name) for name in names) for names in _SOLE]
        self._rivals = {label: labels for labels in sets for label in labels}

    def decode(self, arcs: Array, labels: Array) -> list[tuple[int, str]]:
        """Each word's head (-1 for the root) and relation.

        `arcs` are scores by (dependent, head); `labels` log probabilities by those and relation.
        """
        heads = best_tree(arcs)
        for _ in range(_MOST_REPAIRS):
            clash = self._clash(heads, _at(heads, labels).argmax(1))
            if not clash:
                break
            trials = (_keeping(word, *clash, arcs, labels) for word in clash[2])
            _, heads, labels = max(trials, key=lambda trial: trial[0])
        names = (self._relations[label] for label in _at(heads, labels).argmax(1))
        return list(zip((heads[1:] - 1).tolist(), names, strict=True))

    def _clash(self, heads: Array, chosen: Array) -> tuple[int, tuple[int, ...], list[int]] | None:
        """A head, a set of relations, and the several dependents that it has from that set."""
        claims: dict[int, dict[tuple[int, ...], list[int]]] = defaultdict(dict)
        for word, label in enumerate(chosen.tolist(), 1):
            if label in self._rivals:
                claims[int(heads[word])].setdefault(self._rivals[label], []).append(word)
        found = ((head, *claim) for head, own in claims.items() for claim in own.items())
        return next((clash for clash in found if len(clash[2]) > 1), None)


def _keeping(
    kept: int, head: int, rivals: Sequence[int], words: Sequence[int], arcs: Array, labels: Array
) -> tuple[float, Array, Array]:
    """The score, tree and labels when all of `words` but one take another relation or head."""
    tried, labels = arcs.copy(), labels.copy()
    for word in words:
        if word != kept:
            labels[word, head, rivals] = -np.inf
            tried[word] += labels[word].max(1)
    heads = best_tree(tried)
    return float(_at(heads, arcs).sum() + _at(heads, labels).max(1).sum()), heads, labels


def _at(heads: Array, table: Array) -> Array:
    chosen: Array = table[np.arange(1, len(heads)), heads[1:]]
    return chosen


def best_tree(arcs: Array) -> Array:
    """Each word's head, with a single word under the root."""
    scores = arcs.astype(np.float64)
    heads = _spanning_tree(scores)
    if np.count_nonzero(heads[1:] == 0) > 1:  # rare, and the penalty makes the search slow
        scores[:, 0] -= len(scores) * (np.ptp(arcs) + 1)
        heads = _spanning_tree(scores)
    return heads


def _spanning_tree(scores: Array) -> Array:
    """Chu, Liu and Edmonds: take the best heads, and solve again with a cycle as one word."""
    np.fill_diagonal(scores, -np.inf)
    heads: Array = scores.argmax(1)
    heads[0] = 0
    cycle = np.array(_cycle(heads.tolist()), np.int64)
    if not len(cycle):
        return heads
    rest = np.delete(np.arange(len(heads)), cycle)
    under = scores[np.ix_(rest, cycle)]
    breaking = scores[np.ix_(cycle, rest)] - scores[cycle, heads[cycle]][:, None]
    merged = np.empty((len(rest) + 1,) * 2)
    merged[:-1, :-1] = scores[np.ix_(rest, rest)]
    merged[:-1, -1], merged[-1, :-1] = under.max(1), breaking.max(0)
    *outside, top = _spanning_tree(merged)
    for place, head in enumerate(outside):
        heads[rest[place]] = rest[head] if head < len(rest) else cycle[under[place].argmax()]
    heads[cycle[breaking[:, top].argmax()]] = rest[top]
    return heads


def _cycle(heads: list[int]) -> list[int]:
    rooted = {0}
    for word in range(1, len(heads)):
        path: list[int] = []
        while word not in rooted:
            if word in path:
                return path[path.index(word) :]
            path.append(word)
            word = heads[word]
        rooted.update(path)
    return []
