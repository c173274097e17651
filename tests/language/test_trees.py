from itertools import product

import networkx
import numpy as np
import pytest

from corefcore.language.syntax.trees import best_tree


def is_tree(heads):
    graph = networkx.DiGraph((head, word) for word, head in enumerate(heads, 1))
    return heads.count(0) == 1 and networkx.is_arborescence(graph)


@pytest.mark.parametrize("words", [1, 2, 5])
def test_the_tree_is_the_best_of_all_with_one_root(words):
    trees = [h for h in product(range(words + 1), repeat=words) if is_tree(h)]
    for seed in range(40):
        arcs = np.random.default_rng(seed).normal(size=(words + 1, words + 1))
        best = trees[arcs[range(1, words + 1), np.array(trees)].sum(1).argmax()]
        assert tuple(best_tree(arcs)[1:]) == best
