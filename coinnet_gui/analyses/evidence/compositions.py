"""Parts of a whole that vary each on its own, until they are closed (Aitchison 1986).

The model is log x = the part's mean + the sample's level + an error with the part's own variance.
"""

import numpy as np

from ...core.arrays import Floats, Table
from ...core.tables import as_dense, as_table

# The model fits any three parts exactly.
LEAST_PARTS = 4
ROUNDS = 50


def log_errors(table: Table) -> tuple[Floats, Floats]:
    """Each cell's error, and each part's standard deviation σ, by EM. Values are above 0.

    A sample's level is its logs' mean, weighted by w = 1 / σ², and σ² = var(error) + 1 / Σ w.
    """
    logs = np.log(as_dense(table))
    logs -= logs.mean(axis=0)
    logs -= logs.mean(axis=1, keepdims=True)
    own = np.mean(logs**2, axis=0) + 1e-18
    weights = 1 / np.full(len(own), own.mean())
    for _ in range(ROUNDS):
        level = logs @ weights / weights.sum()
        variances = own + (level @ level - 2 * level @ logs) / len(logs)
        weights = 1 / (variances + 1 / weights.sum())
    return logs - (logs @ weights / weights.sum())[:, None], weights**-0.5


def shuffled_parts(
    table: Table, errors: Floats, spreads: Floats, generator: np.random.Generator
) -> Table:
    """Each part's errors in a random order of their own. Samples keep their totals."""
    values = as_dense(table)
    errors = errors * spreads / np.maximum(errors.std(axis=0), 1e-9)
    logs = np.log(values).mean(axis=0) + generator.permuted(errors, axis=0)
    parts = np.exp(logs - logs.max(axis=1, keepdims=True))
    return as_table(parts * (values.sum(axis=1) / parts.sum(axis=1))[:, None])


def shared_variation(table: Table) -> float:
    """The share of the standardised errors' variance that follows the strongest single pattern."""
    errors, spreads = log_errors(table)
    z = (errors / spreads).round(6)
    eigenvalues = np.linalg.eigvalsh(z.T @ z if z.shape[1] <= len(z) else z @ z.T)
    return float(eigenvalues[-1] / eigenvalues.sum()) if eigenvalues[-1] else 0.0
