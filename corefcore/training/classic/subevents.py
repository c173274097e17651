"""Training the parent chooser."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sklearn.linear_model import LogisticRegression

from corefcore.core.forest import hopper_edges, with_direct_links
from corefcore.pipeline.hierarchy.passes import nodes_of
from corefcore.providers.classic.parent_features import Profile, relation_traits
from corefcore.providers.classic.parents import LINK, ParentChooser, Shortlist, in_role
from corefcore.providers.forest import as_table
from corefcore.providers.linear import LinearModel
from corefcore.providers.manifest import Entry
from corefcore.providers.protocols import Edge
from corefcore.training.classic.fitting import fit_forest, fit_linear
from corefcore.training.classic.pairs import Described
from corefcore.training.examples import folds
from corefcore.training.judging import subevent_f1
from corefcore.training.stage import Stage, TooLittleData

THRESHOLDS = (0.075, 0.1, 0.125, 0.15, 0.2, 0.25, 0.3)
LEAST_LINKS = 30
LEAST_DOCUMENTS = 5
MOST_NEGATIVES = 2500  # of a document
MOST_DOCUMENTS = 400
FOLDS = 3
DENSE_SHARE = 0.15  # of a document's hoppers that have a parent
FIRST_STAGE_C = 0.02


@dataclass(frozen=True, eq=False)
class Tree:
    """A gold document's hoppers and direct subevent links."""

    described: Described
    nodes: list[Profile]
    edges: set[Edge]
    judged: set[int]  # the children whose lack of a link can be trusted
    first_stage_rows: list[tuple[list[str], bool]]

    @classmethod
    def of(cls, described: Described, seed: int) -> "Tree":
        gold = described.example.gold
        nodes = [Profile(node.events) for node in nodes_of(gold, described.events)]
        edges = hopper_edges(with_direct_links(gold), "subevent")
        covered = [n for n, node in enumerate(nodes) if gold.covers(node.first.mention.span)]
        linked = {child for _, child in edges}
        # Where links are marked only here and there, having no parent says nothing.
        judged = set(covered) if len(linked) >= DENSE_SHARE * len(covered) else linked
        pairs = ((p, c) for p in covered for c in sorted(judged) if p != c)
        others = [pair for pair in pairs if pair not in edges]
        others = random.Random(seed).sample(others, min(len(others), MOST_NEGATIVES))
        parents, children = ([in_role(role, n) for n in nodes] for role in ("parent", "child"))
        rows = [
            (parents[p] + children[c] + relation_traits(nodes[p], nodes[c]), (p, c) in edges)
            for p, c in (*sorted(edges), *others)
        ]
        return cls(described, nodes, edges, judged, rows)


def fit_subevents(stage: Stage) -> Entry:
    model, dev = stage.model(), stage.pairs(stage.dev)
    # A document with no link at all was more likely skipped than found to have none.
    linked = [e for e in stage.train if hopper_edges(e.gold, "subevent")][:MOST_DOCUMENTS]
    train = [Tree.of(Described(e, stage.events(model, e)), stage.seed) for e in linked]
    if sum(len(tree.edges) for tree in train) < LEAST_LINKS or len(train) < LEAST_DOCUMENTS:
        raise TooLittleData(f"it needs {LEAST_LINKS} links, in {LEAST_DOCUMENTS} documents or more")
    chooser = fit_chooser(train, stage.seed)
    threshold = stage.best(
        "threshold",
        THRESHOLDS,
        lambda value: subevent_f1(dev, replace(chooser, threshold=value)),
    )
    return replace(chooser, threshold=threshold).save(stage.folder)


def fit_chooser(trees: Sequence[Tree], seed: int) -> ParentChooser:
    """The second stage learns from first-stage scores on held-out documents, as it will meet."""
    rows, labels = [], []
    for rest, fold in folds(random.Random(seed).sample(list(trees), len(trees)), FOLDS):
        first_stage = _fit_first_stage(rest)
        for tree in fold:
            shortlist = Shortlist(tree.nodes, first_stage)
            for edge, row in zip(shortlist.edges, shortlist.rows(), strict=True):
                if edge[1] in tree.judged:
                    rows.append(row)
                    labels.append(edge in tree.edges)
    table, shape = as_table(rows, list(rows[0])), {"max_depth": 4, "max_features": 0.25}
    forest = fit_forest(table, list(rows[0]), labels, seed, 150, 0.03, **shape)
    return ParentChooser(_fit_first_stage(trees), forest, THRESHOLDS[len(THRESHOLDS) // 2])


def _fit_first_stage(trees: Sequence[Tree]) -> LinearModel:
    rows = [row for tree in trees for row in tree.first_stage_rows]
    labels = [LINK if is_link else "none" for _, is_link in rows]
    learner = LogisticRegression(
        C=FIRST_STAGE_C, solver="liblinear", intercept_scaling=10, random_state=0
    )
    return fit_linear(learner, [features for features, _ in rows], labels)
