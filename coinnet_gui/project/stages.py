"""Keeping each stage's result until a setting that it reads changes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar, cast

from ..analyses.evidence.result import Evidence
from ..core.layout.packing import Layout
from ..data.dataset import Dataset
from ..settings.recipe import Settings

Value = TypeVar("Value")
Owner = TypeVar("Owner", bound="Staged")


@dataclass(eq=False)
class Project:
    """A dataset and the latest result of each stage. One thread at a time may work on it."""

    dataset: Dataset
    # How many of the strongest pairs to keep, so that T can be dragged among them.
    spare_pairs: int = 0
    results: dict[str, tuple[tuple[Any, ...], Any]] = field(default_factory=dict)
    # The positions that the next layout goes on from, after a fingerprint of what they are for.
    last_layout: tuple[int, Layout | None] = (0, None)
    # The last that was weighed, which the settings may have left behind.
    evidence: Evidence | None = None


@dataclass(frozen=True)
class Staged:
    project: Project
    settings: Settings

    def recall(self, name: str, reads: tuple[str, ...]) -> Any:
        key, result = self.project.results.get(name, (None, None))
        return result if key == self._key(reads) else None

    def keep(self, name: str, reads: tuple[str, ...], result: object) -> None:
        self.project.results[name] = self._key(reads), result

    def _key(self, reads: tuple[str, ...]) -> tuple[Any, ...]:
        return tuple(getattr(self.settings, name) for name in reads)


def stage(
    reads: tuple[str, ...],
) -> Callable[[Callable[[Owner], Value]], Callable[[Owner], Value]]:
    """Cache a function of an analysis, under its name, on the settings that it `reads`."""

    def cached(compute: Callable[[Owner], Value]) -> Callable[[Owner], Value]:
        @wraps(compute)
        def result(analysis: Owner) -> Value:
            found = analysis.recall(compute.__name__, reads)
            if found is None:
                found = compute(analysis)
                analysis.keep(compute.__name__, reads, found)
            return cast(Value, found)

        return result

    return cached
