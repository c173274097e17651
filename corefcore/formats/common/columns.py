"""Tables with a token in each row, whose columns have no headings."""

from collections.abc import Sequence
from itertools import groupby, pairwise

Row = list[str]
COLLECTION = "all documents"  # the one part of a cross-document key that corefcore wrote


def word_column(tables: Sequence[Sequence[Row]]) -> int | None:
    """The first column before the last that is no number, id or constant, if there is one."""
    rows = [row for table in tables for row in table]
    neighbours = [pair for table in tables for pair in pairwise(table)]
    for column in range(min(map(len, rows), default=0) - 1):
        numbered = sum(row[column][-1:].isdecimal() for row in rows)
        changes = sum(first[column] != second[column] for first, second in neighbours)
        if 2 * changes > len(neighbours) and numbered < 0.8 * len(rows):
            return column
    return None


def document_column(rows: Sequence[Row], word: int) -> int | None:
    """The column of names, in unbroken runs, that sentence and token numbers follow to the word."""
    column = word - 3
    if column < 0 or not all(
        row[word - 2].isdecimal() and row[word - 1].isdecimal() for row in rows
    ):
        return None
    runs = [name for name, _ in groupby(row[column] for row in rows)]
    return column if 1 < len(runs) == len(set(runs)) else None
