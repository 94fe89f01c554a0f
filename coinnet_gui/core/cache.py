"""Remembering the latest result of each stage."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

import numpy as np

Result = TypeVar("Result")


class Cache:
    """A result is filed under its function and all its arguments, so it has only one meaning.

    Threads may share one: at worst, something is computed twice.
    """

    def __init__(self) -> None:
        self._latest: dict[Hashable, tuple[tuple[Any, ...], Any]] = {}

    def get(
        self,
        function: Callable[..., Result],
        arguments: tuple[Any, ...],
        *observers: object,
        slot: str = "",
    ) -> Result:
        """`function(*arguments, *observers)`. Observers, such as progress, change no result.

        Calls with another `slot` do not displace this one.
        """
        if getattr(function, "__closure__", None) or hasattr(function, "__self__"):
            raise TypeError(f"{function} could read more than its arguments")
        before, result = self._latest.get((function, slot), (None, None))
        if not _same(before, arguments):
            result = function(*arguments, *observers)
        self._latest[function, slot] = arguments, result
        return cast(Result, result)

    def holds(self, function: Callable[..., Any], arguments: tuple[Any, ...], slot: str) -> bool:
        return _same(self._latest.get((function, slot), (None,))[0], arguments)

    def copy(self) -> "Cache":
        """For work that should not displace these results."""
        copy = Cache()
        copy._latest.update(self._latest)
        return copy


def _same(one: Any, other: Any) -> bool:
    """Numbers go by their content, so that new labels on the same table recompute nothing."""
    if one is other or type(one) is not type(other):
        return one is other
    if isinstance(one, tuple):
        return len(one) == len(other) and all(map(_same, one, other))
    if isinstance(one, np.ndarray):
        return np.array_equal(one, other, equal_nan=one.dtype.kind == "f")
    if parts := _PARTS.get(type(one).__name__):
        return all(_same(getattr(one, part), getattr(other, part)) for part in parts)
    return bool(one == other)


# By name, since SciPy is slow to import.
_PARTS = {
    "csr_array": ("shape", "data", "indices", "indptr"),
    "Links": ("node_count", "source", "target", "weight"),
}
