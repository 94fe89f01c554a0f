"""The sizes past which CoinNet refuses work instead of exhausting memory."""

from collections.abc import Callable

import numpy as np

from .arrays import Floats
from .errors import InputError

MAX_NODES = 250_000
# More than the nodes, since rows can be merged, or the columns be the nodes.
MAX_TABLE_ROWS = 2_000_000
MAX_CELLS = 100_000_000
MAX_LINKS = 20_000_000
MAX_MAGNITUDE = 1e60
MAX_FILE_BYTES = 1_000_000_000
MAX_UNPACKED_BYTES = 2_000_000_000


def check_nodes(count: int) -> None:
    if count > MAX_NODES:
        raise InputError(f"This would make {count:,} nodes. The limit is {MAX_NODES:,}.")


def check_links(count: int) -> None:
    if count > MAX_LINKS:
        raise InputError(f"There are {count:,} links. The limit is {MAX_LINKS:,}.")


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(f"Unpacked, this is {size / 1e9:.1f} GB, and the limit is 2 GB.")


def check_cells(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"This needs a full table of {rows:,} × {columns:,} cells. "
            f"The limit is {MAX_CELLS:,} cells."
        )


def check_magnitudes(values: Floats, name_of: Callable[[int], str]) -> None:
    """Past these, squares and products of the values would overflow or vanish."""
    sizes = np.abs(values)
    if sizes.max(initial=0) > MAX_MAGNITUDE or sizes.min(initial=1) < 1 / MAX_MAGNITUDE:
        for place in np.flatnonzero(
            (sizes > MAX_MAGNITUDE) | (sizes < 1 / MAX_MAGNITUDE) & (sizes > 0)
        )[:1]:
            raise InputError(
                f"The value of {name_of(place)} is {values[place]:g}. Values other than 0 must be "
                f"between {1 / MAX_MAGNITUDE:g} and {MAX_MAGNITUDE:g} in size: use another unit."
            )
