"""The rate of every verdict: `python -m tests.benchmarks.verdicts [TABLES] [FIRST_SEED]`."""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from coinnet_gui.core import work
from tests import verdict_rates as rates
from tests.benchmarks.timing import print_table

# Tables take these numbers of rows in turn.
SIZES = 40, 60, 90, 130
REPLICATES = 199


def verdicts(name, seed):
    """More than chance, any link, distinct groups, nearer is more alike; None where not tried."""
    rows = SIZES[seed % len(SIZES)]
    if name.startswith("site"):
        return None, None, None, rates.nearer_is_more_alike(rows, seed, 0.5 * ("trend" in name))
    project = rates.project_of(name, rows, seed)
    if name in rates.NO_STRUCTURE | rates.WEAK:
        return *rates.chance_and_links(project, REPLICATES), None, None
    return None, None, rates.has_distinct_groups(project, REPLICATES), None


def _one_core():
    work.core_count = lambda: 1


def main(tables=100, first=100_000):
    rows = []
    with ProcessPoolExecutor(initializer=_one_core) as pool:
        for name in *rates.TABLES, "site, richer in the middle", "site with a trend":
            seeds = range(first, first + tables)
            found = np.array(list(pool.map(partial(verdicts, name), seeds, chunksize=2)), float)
            by_size = [
                found[np.array(seeds) % len(SIZES) == n].sum(axis=0) for n in range(len(SIZES))
            ]
            cells = (
                "" if np.isnan(own[0]) else f"{sum(own):.0f} ({', '.join(f'{n:.0f}' for n in own)})"
                for own in np.transpose(by_size)
            )
            rows.append((name.capitalize(), *cells))
            print(rows[-1], file=sys.stderr)
    questions = (
        "More than chance",
        "Any link beats chance",
        "Distinct groups",
        "Nearer is more alike",
    )
    print_table((f"Of {tables} tables", *questions), rows)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
