"""A table of results as text, CSV or LaTeX."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "\\": r"\textbackslash{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"}
    | {"³": "$^3$", "±": r"$\pm$", "\n": " "}
)


def in_columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Rows of equal length as lines: the first column flush left, the others flush right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in rows
    ]


@dataclass(frozen=True)
class Table:
    """A row's first cell names it. `groups` are titles above the head, each with its width."""

    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    groups: Sequence[tuple[str, int]] = ()

    @property
    def columns(self) -> list[str]:
        """Each column's full name."""
        above = [title for title, width in self.groups for _ in range(width)]
        named = zip(above or [""] * len(self.head), self.head, strict=True)
        return [f"{title} {name}".strip() for title, name in named]

    @property
    def records(self) -> list[dict[str, str]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def to_text(self) -> str:
        above = [cell for title, width in self.groups for cell in (title, *[""] * (width - 1))]
        return "\n".join(in_columns([*filter(None, [above]), self.head, *self.rows]))

    def to_csv(self) -> bytes:
        """Numbers stay numbers, and no other cell can be taken for a formula."""
        from corefcore.formats.write.tables import spreadsheet_csv

        def value(cell: str) -> object:
            if number := _NUMBER.fullmatch(cell):
                return float(cell) if number[1] else int(cell)
            return None if cell == "-" else cell

        rows = ([row[0].removeprefix("+ "), *map(value, row[1:])] for row in self.rows)
        return spreadsheet_csv([dict(zip(self.columns, row, strict=True)) for row in rows])

    def to_latex(self) -> str:
        """A `tabular` that needs no package."""

        def escaped(cell: str) -> str:
            return re.sub(r"(?<![\w-])-(?=\d)", "$-$", cell.translate(_LATEX))

        above = [rf"\multicolumn{{{n}}}{{c}}{{{escaped(title)}}}" for title, n in self.groups]
        cells = [above, *([*map(escaped, row)] for row in (self.head, *self.rows))]
        top, head, *body = (" & ".join(row) + r" \\" if row else "" for row in cells)
        lines = [rf"\begin{{tabular}}{{l{'r' * (len(self.head) - 1)}}}", r"\hline", top, head]
        return "\n".join(filter(None, [*lines, r"\hline", *body, r"\hline", "\\end{tabular}\n"]))
