"""What null tables and resamples said of one network."""

from dataclasses import dataclass, field

import numpy as np

from ...core.arrays import Flags, Floats, Ints
from ...settings.recipe import Settings

USUAL_REPLICATES = 999
# The fewest with which beating them all is significant at 5%.
LEAST_REPLICATES, MOST_REPLICATES = 19, 999_999
SIGNIFICANT = 0.05
SUPPORTED = 0.7


@dataclass(frozen=True, eq=False)
class Evidence:
    """Nodes that are linked back take no part. What needs a table is empty without one."""

    settings: Settings
    replicates: int
    # Keys of `random_tables.NULLS` and `RESAMPLINGS`.
    null: str = ""
    resampling: str = ""
    # For figures of the whole network: the real one's value first, then the null tables'.
    structure: dict[str, Floats] = field(default_factory=dict)
    # How many of all pairs were matched by no null table, by one, and so on.
    pairs_by_matches: Floats = field(default_factory=lambda: np.empty(0))
    sampled_pairs: int = 0  # if those counts are estimates
    # For each link: "p_value", "q_value" and "support".
    links: dict[str, Floats] = field(default_factory=dict)
    # The adjusted Rand index of each run, for "seeds", "resamples" and "nearby".
    agreement: dict[str, Floats] = field(default_factory=dict)
    cohesion: Floats = field(default_factory=lambda: np.empty(0))  # of each community
    stability: Floats = field(default_factory=lambda: np.empty(0))  # of each node
    consensus: Ints = field(default_factory=lambda: np.empty(0, np.int32))
    # For each centrality, three rows: each node's rank, and the ends of its 95% interval.
    ranks: dict[str, Floats] = field(default_factory=dict)


def passing(columns: dict[str, Floats]) -> dict[str, Flags]:
    """Which links pass each test. A link holds if it passes both."""
    significant = columns["q_value"] <= SIGNIFICANT + 1e-12
    supported = columns["support"] >= SUPPORTED - 1e-12
    return {"significant": significant, "supported": supported, "holding": significant & supported}
