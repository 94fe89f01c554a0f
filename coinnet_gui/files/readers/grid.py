"""A sheet's cells as text, before anything is made of them."""

from dataclasses import dataclass

from ...core.arrays import Texts


@dataclass(frozen=True, eq=False)
class Grid:
    cells: Texts  # (rows, columns); row 0 is the sheet's row 1
    encoding: str = ""
    separator: str = ""
    # How many cells each of the first rows really had, before it was padded.
    row_lengths: tuple[int, ...] = ()
