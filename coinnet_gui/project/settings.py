"""Everything the user has chosen, as one immutable value."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

from ..core.errors import InputError
from ..core.measures import MEASURES
from ..core.rules import RULES
from .subset import Subset

MISSING = {
    "drop-rows": "Drop those rows",
    "drop-columns": "Drop those columns",
    "median": "Fill with the median",
    "zero": "Fill with zero",
    "half-limit": "Use half the limit",
}
NODES = ("rows", "columns")
LABELS = {"automatic": "Automatic", "fit": "As many as fit", "none": "None"}
SIZES = {"equal": "All equal", "degree": "Number of links", "strength": "Strength of links"}
MAX_SEED = 2**31 - 1


@dataclass(frozen=True)
class Settings:
    """None leaves a choice to CoinNet."""

    subset: Subset = field(default_factory=Subset)
    missing: str | None = None
    kind: str | None = None
    nodes: str = "rows"
    scale: str | None = None
    measure: str = "coincidence"
    alpha: float = 0.5
    rule: str = "above"
    # A number, or the name of a way to choose one (`core.suggest.AIMS`).
    threshold: float | str | None = None
    seed: int = 0
    layout: str = "fr"
    colour: str | None = None  # an attribute's name; None for the communities
    size: str = "equal"
    labels: str = "automatic"

    def __post_init__(self) -> None:
        if not 0 <= self.alpha <= 1:
            raise InputError(f"α (alpha) must be between 0 and 1, not {self.alpha:g}.")
        if isinstance(self.threshold, float) and not math.isfinite(self.threshold):
            raise InputError(f"The threshold T must be a finite number, not {self.threshold}.")
        if not 0 <= self.seed <= MAX_SEED:
            raise InputError(f"The seed must be between 0 and {MAX_SEED}, not {self.seed}.")

    @property
    def sign(self) -> float:
        return RULES[self.rule].sign

    def changed(self, **changes: Any) -> "Settings":
        """With these changes, and with the choices that they outdate left to CoinNet again."""
        new, outdated = replace(self, **changes), set()
        measure = MEASURES[new.measure]
        if new.kind != self.kind or (new.measure != self.measure and measure.implies):
            outdated.add("scale")
        if new.nodes != self.nodes or new.subset.group_by != self.subset.group_by:
            outdated.add("colour")
        # A typed T means nothing under another measure. It is kept as α moves, as Costa does.
        meaning = "kind", "nodes", "scale", "measure", "sign"
        if any(getattr(new, name) != getattr(self, name) for name in meaning):
            outdated.add("threshold")
        reset: dict[str, Any] = dict.fromkeys(outdated - changes.keys())
        return replace(new, **reset)
