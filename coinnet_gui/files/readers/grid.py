"""A sheet's cells as text, before anything is made of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...core.arrays import Texts
from ...core.limits import check_cells


@dataclass(frozen=True, eq=False)
class Grid:
    cells: Texts  # (rows, columns); row 0 is the sheet's row 1
    # Of separated text. `row_lengths` is how many cells its first rows had before padding.
    encoding: str = ""
    separator: str = ""
    row_lengths: tuple[int, ...] = ()
    # Of a workbook.
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    # Of a graph file, whose cells list its links: every node, with its attributes.
    nodes: "Grid | None" = None


def as_cells(rows: Sequence[Sequence[str]]) -> Texts:
    """Rows of any lengths, padded with blanks."""
    width = max(map(len, rows), default=0)
    check_cells(len(rows), width)
    cells = np.full((len(rows), width), "", object)
    for cell_row, row in zip(cells, rows, strict=True):
        cell_row[: len(row)] = row
    return cells
