"""A network, apart from how it was made."""

from dataclasses import dataclass

import numpy as np

from ..core.arrays import Floats
from ..core.links import Links
from .dataset import Axis


@dataclass(frozen=True, eq=False)
class Network:
    nodes: Axis
    links: Links
    description: str  # of its links, such as "Coincidence (α = 0.5) above 0.55"
    sign: float  # −1 if the lowest weights are the strongest links
    weight_range: tuple[float, float]  # that a link could have
    filter_words: str = ""  # if only the links that pass a test are kept
    reattached: int = 0  # so many nodes, the last, were left out and then linked back

    @property
    def own_count(self) -> int:
        return len(self.nodes) - self.reattached

    def padded(self, values: Floats) -> Floats:
        """Values of its own nodes, with NaN for those linked back."""
        return np.append(values, np.full(len(self.nodes) - len(values), np.nan))
