"""Random tables whose right reading is known. Their headers are in no language."""

import numpy as np
import pandas as pd

SYLLABLES = "ka", "zu", "vek", "mip", "rol", "tash", "gwe", "dov", "yub", "phi", "wum", "bex"


def names(rng, count):
    found = {}
    while len(found) < count:
        found["".join(rng.choice(SYLLABLES, rng.integers(2, 4))).capitalize()] = None
    return list(found)


def labelled(rng, values):
    rows, columns = values.shape
    drawn = names(rng, rows + columns)
    frame = pd.DataFrame(values, columns=drawn[rows:])
    labels = drawn[:rows] if rng.random() < 0.5 else [f"K{i}" for i in frame.index]
    frame.insert(0, "Xo", labels)
    return frame


def counts(rng):
    """Contexts of very different sizes, and types from common to rare."""
    rows, columns = rng.integers(6, 150), rng.integers(4, 40)
    shares = rng.dirichlet(rng.gamma(0.7, 1, columns) + 0.05, rows)
    sizes = rng.lognormal(rng.uniform(2, 5.5), 0.9, (rows, 1))
    return labelled(rng, rng.poisson(shares * sizes))


def measurements(rng):
    rows, columns = rng.integers(6, 150), rng.integers(2, 20)
    values = rng.lognormal(rng.uniform(0, 5, columns), rng.uniform(0.1, 0.7), (rows, columns))
    return labelled(rng, values.round(2))


def catalogue(rng):
    """The unit, the type and the count, in that order."""
    table = counts(rng)
    finds = table.melt("Xo", var_name="Qa", value_name="Ju", ignore_index=False).sort_index()
    return finds[finds.Ju > 0]


def links(rng):
    nodes = names(rng, rng.integers(8, 80))
    pairs = {tuple(rng.choice(nodes, 2, replace=False)) for _ in range(2 * len(nodes))}
    return pd.DataFrame(sorted(pairs), columns=["Xo", "Qa"])


def _dates(rng, table):
    start = rng.integers(20, 70, len(table)) * 25
    return {"Qa": start, "Ju": start + rng.integers(1, 5, len(table)) * 25}


# Columns that stand beside counts, and are none.
OUTSIDERS = {
    "dates": _dates,
    "depth": lambda rng, table: {"Qa": rng.uniform(0.2, 3, len(table)).round(2)},
    "numbering": lambda rng, table: {"Qa": np.arange(len(table)) + rng.integers(1, 500)},
    "total": lambda rng, table: {"Qa": table.iloc[:, 1:].sum(axis=1)},
    "share": lambda rng, table: {
        "Qa": (table.iloc[:, 1:].max(axis=1) / (1 + table.iloc[:, 1:].sum(axis=1))).round(3)
    },
    "phase": lambda rng, table: {"Qa": rng.integers(1, 4, len(table))},
    "height": lambda rng, table: {"Qa": rng.integers(310, 420, len(table))},
}


def with_outsiders(rng, kind):
    """A table of counts, and the names of the columns that were added at one of its ends."""
    table = counts(rng)
    added = OUTSIDERS[kind](rng, table)
    place = 1 if rng.random() < 0.5 else table.shape[1]
    for name, values in reversed(added.items()):
        table.insert(place, name, values)
    return table, set(added)
