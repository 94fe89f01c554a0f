"""Names for the array types that pass between stages."""

from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Texts: TypeAlias = NDArray[np.object_]
# Always compressed rows, so that a sparse table never takes the memory of a full one.
Table: TypeAlias = "csr_array[np.float64, tuple[int, int]]"
