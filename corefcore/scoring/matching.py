"""The best one-to-one matching of gold hoppers with system hoppers."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from corefcore.core.partition import Partition

Cell = tuple[int, int]
Weights = Mapping[Cell, float]

# Importing SciPy takes longer than scoring a corpus, so it is kept for real tangles.
MOST_STATES = 512


def components(cells: Iterable[Cell]) -> list[list[Cell]]:
    """Groups of cells that compete for a row or a column, each in the order given."""
    cells, rows = list(cells), Partition[int]()
    first_row: dict[int, int] = {}
    for row, column in cells:
        if (earlier := first_row.setdefault(column, row)) != row:
            rows.join(earlier, row)
    groups = defaultdict(list)
    for cell in cells:
        groups[rows.group(cell[0])[0]].append(cell)
    return list(groups.values())


def best_total(weights: Weights, groups: Iterable[list[Cell]]) -> float:
    """The weight of the best matching, given the table's components."""
    return sum(
        weights[cell]
        for cells in groups
        for cell in (best_matching({c: weights[c] for c in cells}) if cells[1:] else cells)
    )


def best_matching(weights: Weights) -> list[Cell]:
    """The cells of one component, no two in a row or a column, with the largest total."""
    rows, columns = zip(*weights, strict=True)
    if len(set(rows)) == 1 or len(set(columns)) == 1:
        return [max(weights, key=weights.__getitem__)]
    return _row_by_row(weights) or _with_scipy(weights)


def _row_by_row(weights: Weights) -> list[Cell] | None:
    """Keep the best matching for each set of taken columns that a later row could want."""
    by_row = defaultdict(list)
    for row, column in weights:
        by_row[row].append(column)
    last_row = {column: row for row, columns in by_row.items() for column in columns}
    best: dict[frozenset[int], tuple[float, tuple[Cell, ...]]] = {frozenset(): (0, ())}
    for row, columns in by_row.items():
        finished = {column for column in columns if last_row[column] == row}
        previous, best = best, {}
        for taken, (total, chosen) in previous.items():
            options = [(taken, total, chosen)] + [
                (taken | {column}, total + weights[row, column], (*chosen, (row, column)))
                for column in columns
                if column not in taken
            ]
            for now_taken, now_total, now_chosen in options:
                state = now_taken - finished
                if state not in best or now_total > best[state][0]:
                    best[state] = (now_total, now_chosen)
            if len(best) > MOST_STATES:
                return None
    return list(best[frozenset()][1])


def _with_scipy(weights: Weights) -> list[Cell]:
    import numpy as np
    from scipy.optimize import linear_sum_assignment

    rows, row_numbers = np.unique([row for row, _ in weights], return_inverse=True)
    columns, column_numbers = np.unique([column for _, column in weights], return_inverse=True)
    matrix = np.zeros((len(rows), len(columns)))
    matrix[row_numbers, column_numbers] = list(weights.values())
    chosen = zip(*linear_sum_assignment(matrix, maximize=True), strict=True)
    return [(int(rows[r]), int(columns[c])) for r, c in chosen if matrix[r, c]]


def match_by_position(shared: Mapping[Cell, int]) -> dict[int, int]:
    """Each matched row's column. Ties go to earlier cells, whichever side is the rows."""
    matched: dict[int, int] = {}
    for cells in components(shared):
        if len(cells) == 1:
            matched.update(cells)
            continue
        rows = {row: n for n, row in enumerate(dict.fromkeys(row for row, _ in cells))}
        columns = {column: n for n, column in enumerate(dict.fromkeys(c for _, c in cells))}
        upright = [(rows[row], columns[column]) for row, column in cells]
        # Floats tell only some fifty bonuses apart, so both sides must pose the same problem.
        posed = min(upright, [(column, row) for row, column in upright])
        original = dict(zip(posed, cells, strict=True))
        weights = {cell: shared[original[cell]] + 0.5**n for n, cell in enumerate(posed, 2)}
        matched.update(original[cell] for cell in best_matching(weights))
    return matched
