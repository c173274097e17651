"""The likeliest dependency tree under a parser's scores. Word 0 is the root."""

import numpy as np

from corefcore.language.syntax.batching import Array


def best_tree(arcs: Array) -> Array:
    """Each word's head, with a single word under the root. `arcs` are by (dependent, head)."""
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
