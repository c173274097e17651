"""A quicker way to the same dependency trees as Stanza's decoder.

Stanza forces a single root by penalising root arcs, which makes its search contract a cycle for
nearly every word: a third of all parsing time. The unconstrained search usually ends at once, and
when its tree has one root, that tree is also the constrained optimum.
"""

from typing import Any

import numpy as np
from stanza.models.common.chuliu_edmonds import chuliu_edmonds, chuliu_edmonds_one_root
from stanza.models.common.vocab import VOCAB_PREFIX_SIZE
from stanza.models.depparse.head_constraints import resolve_head_constraint_violations


def install(pipeline: Any) -> None:
    """Affects this pipeline alone."""
    pipeline.processors["depparse"].trainer.model.decode_graph_predictions = _decode


def _decode(
    vocabulary: Any, size: int, scores: Any, lengths: list[int], resolve_head_constraints: bool
) -> list[list[list[Any]]]:
    trees = []
    for number, length in enumerate(lengths):
        arcs = scores[0][number][:length, :length]
        labels = scores[2][number][:length, :length]
        heads = chuliu_edmonds(arcs.astype(np.float64))
        if np.count_nonzero(heads[1:] == 0) != 1:
            heads = chuliu_edmonds_one_root(arcs)
        heads, label_ids = resolve_head_constraint_violations(arcs, labels, heads, vocabulary)
        relations = vocabulary.unmap([id_ + VOCAB_PREFIX_SIZE for id_ in label_ids])
        trees.append([list(arc) for arc in zip(heads[1:], relations, strict=True)])
    return trees
