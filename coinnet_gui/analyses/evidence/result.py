"""What null tables and resamples said of one network."""

from dataclasses import dataclass, field, replace

import numpy as np

from ...builders.builder import Builder
from ...core.arrays import Flags, Floats, Ints
from ...core.links import Links
from ...core.ranked_pairs import RankedPairs
from ...core.rules import Linking
from ...settings.recipe import Settings

USUAL_REPLICATES = 999
# The fewest with which beating them all is significant at 5%.
LEAST_REPLICATES, MOST_REPLICATES = 19, 999_999
# Raised when the tests are corrected. Evidence from earlier ones is kept, but never used.
METHODS = 2
OUTDATED = (
    "The evidence is outdated: it was weighed by tests that have since been corrected. It stays in "
    "the project, but is not shown. Weigh it again."
)
SIGNIFICANT = 0.05
SUPPORTED = 0.7
LINK_TESTS = {"significant": f"q ≤ {SIGNIFICANT:g}", "supported": f"support ≥ {SUPPORTED:.0%}"}
LINK_TESTS["holding"] = " and ".join(LINK_TESTS.values())


@dataclass(frozen=True, eq=False)
class Evidence:
    """Nodes that are linked back take no part. What needs a table is empty without one."""

    settings: Settings
    replicates: int
    methods: int = 1
    # Keys of `random_tables.NULLS` and `RESAMPLINGS`.
    null: str = ""
    resampling: str = ""
    # For figures of the whole network: the real one's value first, then the null tables'.
    structure: dict[str, Floats] = field(default_factory=dict)
    # Only from the first methods: how many pairs were matched by no null table, by one, and so on.
    pairs_by_matches: Floats = field(default_factory=lambda: np.empty(0))
    clumps_a_row: float | None = None  # in the usual row, for the null that has clumps
    sampled_pairs: int = 0  # if the correction for many tests is estimated from some
    # For each link: "p_value", "q_value" and "support".
    links: dict[str, Floats] = field(default_factory=dict)
    # The adjusted Rand index of each run, for "seeds", "nearby", "subsets" and "resamples".
    agreement: dict[str, Floats] = field(default_factory=dict)
    cohesion: Floats = field(default_factory=lambda: np.empty(0))  # of each community
    stability: Floats = field(default_factory=lambda: np.empty(0))  # of each node
    consensus: Ints = field(default_factory=lambda: np.empty(0, np.int32))
    # For each centrality, three rows: each node's rank, and the ends of its 95% interval.
    ranks: dict[str, Floats] = field(default_factory=dict)
    # For each, how its ranks hold at each of `MISSING_SHARES`: the median, and the 5% and 95% ends.
    missing: dict[str, Floats] = field(default_factory=dict)
    pattern: str = ""  # one of `gaps.PATTERNS`
    pattern_rows: int = 0  # that were tested for it
    # With distinct groups: the one that each community belongs to, and each one's cohesion.
    distinct: Ints = field(default_factory=lambda: np.empty(0, np.int32))
    distinct_cohesion: Floats = field(default_factory=lambda: np.empty(0))
    steadier_by_nearest: bool = False

    @property
    def is_outdated(self) -> bool:
        return self.methods != METHODS

    def link_columns(self, links: Links, too_small: Flags) -> dict[str, Floats]:
        """Support is withheld where a node is too small for resampling to say anything of it."""
        withheld = too_small[links.source] | too_small[links.target]
        return {
            name: np.where(withheld, np.nan, values) if name == "support" else values
            for name, values in self.links.items()
        }


def passing(columns: dict[str, Floats]) -> dict[str, Flags]:
    """Which links pass each test. A link holds if it passes both."""
    significant = columns["q_value"] <= SIGNIFICANT + 1e-12
    supported = columns["support"] >= SUPPORTED - 1e-12
    return {"significant": significant, "supported": supported, "holding": significant & supported}


def keep_links(
    linking: Linking, evidence: Evidence, builder: Builder, enough_finds: int, test: str
) -> Linking:
    """With only the links that pass one of `LINK_TESTS`."""
    kept = passing(evidence.link_columns(linking.links, builder.too_small(enough_finds)))[test]
    links, words = (
        linking.links.take(kept),
        f"{kept.sum():,} of {len(kept):,} links: {LINK_TESTS[test]}",
    )
    pairs = RankedPairs(links, linking.rule.sign, -np.inf)
    return replace(linking, pairs=pairs, links=links, kept=kept, filter_words=words)
