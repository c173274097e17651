"""What the learned sieve sees of every pair of hoppers in two documents, in either order."""

import numpy as np
from numpy.typing import NDArray

from corefcore.pipeline.across.profiles import Bag, Profile
from corefcore.pipeline.across.stories import LEVELS

Table = NDArray[np.float32]

# How much of one hopper's first bag is in the other's second
_WITHIN = (
    (Bag.PARTICIPANTS, Bag.SENTENCE),
    (Bag.NAMES, Bag.SENTENCE),
    (Bag.AGENTS, Bag.PATIENTS),
    (Bag.CLAUSE, Bag.SENTENCE),
    (Bag.LEMMAS, Bag.SENTENCE),
    (Bag.TIMES, Bag.SENTENCE),
    (Bag.PLACES, Bag.SENTENCE),
)
_IN_TEXT = [
    Bag.LEMMAS,
    Bag.NAMES,
    Bag.CLAUSE,
    Bag.SENTENCE,
    Bag.SENTENCE_NAMES,
    Bag.SENTENCE_FIGURES,
]
_MAY_BE_EMPTY = slice(Bag.AGENTS, Bag.NUMBERS + 1)
_TINY = 1e-6
RIVALS = 4  # each hopper is scored against this many in the other document, the likest
_SURE = 0.5  # and against any that is at least this alike


def pair_features(
    first: Profile, second: Profile, closeness: int
) -> tuple[NDArray[np.intp], NDArray[np.intp], Table]:
    """The pairs that are worth scoring, as a hopper's index in each, and a row for each pair."""
    _, ours, theirs = np.intersect1d(first.terms, second.terms, True, True)
    a, b = _shared_bags(first, ours), _shared_bags(second, theirs)
    cosines = {
        name: rows.astype(np.float32) @ second.vectors[name].astype(np.float32).T
        for name, rows in first.vectors.items()
    }
    sizes = np.sqrt(first.masses[:, :, None] * second.masses[:, None, :])
    overlaps = a @ b.transpose(0, 2, 1) / (sizes + _TINY)
    trigger = (cosines["context"] + cosines["alike"] + cosines["word"]) / 3
    trigger = 0.8 * trigger + 0.2 * (overlaps[Bag.FAMILY] > 0)
    whole = trigger + (overlaps[Bag.CLAUSE] + overlaps[Bag.SENTENCE]) / 3
    i, j = np.nonzero(_among_best(whole) | _among_best(whole.T).T | (trigger > _SURE))

    def either_way(one: Table, other: Table) -> list[Table]:
        return [*np.minimum(one, other), *np.maximum(one, other)]

    def within(x: Table, y: Table, masses: Table) -> Table:
        return np.stack([x[p] @ y[q].T / (masses[p, :, None] + _TINY) for p, q in _WITHIN])

    def in_text(x: Table, profile: Profile) -> Table:
        return np.asarray(((x[_IN_TEXT] ** 2).sum(2) + 0.1) / (profile.masses[_IN_TEXT] + 0.2))

    def standing(axis: int, at: NDArray[np.intp]) -> Table:
        """How far a pair lies behind a hopper's best match, and how many matches it has."""
        tables = (whole, trigger, cosines["context"], overlaps[Bag.SENTENCE])
        rivals = np.log1p((trigger > _SURE).sum(axis))[at] / 2
        return np.stack([*(t.max(axis)[at] - t[i, j] for t in tables), rivals])

    columns = [
        *(table[i, j] for table in cosines.values()),
        *np.sqrt(overlaps[:, i, j]),
        overlaps[Bag.LEMMAS, i, j] > 0,
        *((sizes[_MAY_BE_EMPTY, i, j] > 0) & (overlaps[_MAY_BE_EMPTY, i, j] == 0)),
        *either_way(within(a, b, first.masses)[:, i, j], within(b, a, second.masses)[:, j, i]),
        *either_way(in_text(a, first)[:, i], in_text(b, second)[:, j]),
        *either_way(standing(1, i), standing(0, j)),
        *either_way(first.traits[i].T, second.traits[j].T),
        *(np.full(len(i), closeness > level) for level in range(len(LEVELS))),
    ]
    return i, j, np.array(columns, np.float32).T


def _shared_bags(profile: Profile, shared: NDArray[np.intp]) -> Table:
    """Bags by hoppers by shared terms, such that a product of two is the weight in common."""
    column = np.full(len(profile.terms), -1)
    column[shared] = np.arange(len(shared))
    terms, bags, hoppers = profile.entries[:, column[profile.entries[0]] >= 0]
    table = np.zeros((len(Bag), len(profile.tellings), len(shared)), np.float32)
    table[bags, hoppers, column[terms]] = np.sqrt(profile.weights[terms])
    return table


def _among_best(table: Table) -> NDArray[np.bool_]:
    return np.asarray(table >= np.sort(table)[:, -min(RIVALS, table.shape[1]), None])
