"""The similarity of every pair, a few rows at a time."""

from collections.abc import Iterator
from typing import IO

import msgspec
import numpy as np

from ...core.arrays import Floats
from ...core.engine.scanners import similarities_at
from ...core.errors import InputError
from ...core.measures import MEASURES, Sums
from ...core.work import interruptibly
from ...project.project import Project
from .csv_tables import label_fields, line, mark_encoding
from .export import Export

MOST_NODES = 20_000
CELLS_HELD = 1_000_000
STEP = "Writing the matrix"


def write_matrix(export: Export, out: IO[bytes]) -> None:
    project = export.project.without_reattached
    if (count := len(project.nodes)) > MOST_NODES:
        raise InputError(
            f"A matrix of {count:,} nodes would have {count**2:,} cells, and the limit is "
            f"{MOST_NODES:,} nodes. Export the links as .csv instead; a lower T gives more."
        )
    names = label_fields(project)
    mark_encoding("".join(names), out)
    out.write(line(["id", *names]))
    for name, row in zip(names, matrix_rows(project), strict=True):
        # A JSON list holds the same digits as `repr` gives, and is made several times as fast.
        cells = msgspec.json.encode(row.tolist())[1:-1].replace(b"null", b"")
        out.write(name.encode() + b"," + cells + b"\n")


def matrix_rows(project: Project) -> Iterator[Floats]:
    """For a project without nodes that are linked back, which are not compared in pairs."""
    source, count, done = project.similarities, len(project.nodes), 0

    def report(step: str = STEP, share: float | None = None) -> None:
        project.progress(STEP, done / count)

    diagonal, height = _self_similarities(project), max(CELLS_HELD // count, 1)
    for start in range(0, count, height):
        nodes = np.arange(start, min(start + height, count))
        block = np.zeros((len(nodes), count))
        for pairs in source.pairs_of(nodes, 1.0, -np.inf, report):
            block[pairs.source - start, pairs.target] = pairs.weight
        block[nodes - start, nodes] = diagonal[nodes]
        for row in block:
            report()
            yield row
            done += 1


def _self_similarities(project: Project) -> Floats:
    """NaN where no measure is at work. An empty row is like nothing, not even itself."""
    if not (features := project.builder.features):
        return np.full(len(project.nodes), np.nan)
    measure, alpha = MEASURES[project.settings.data.measure], project.settings.links.alpha
    if measure.sums is Sums.DISTANCES:
        return np.where(features.empty, 0.0, 1.0)
    nodes = np.arange(len(project.nodes), dtype=np.int32)
    values = interruptibly(
        lambda: similarities_at(measure.prepare(features.table), measure, alpha, nodes, nodes),
        STEP,
        project.progress,
    )
    # Rounding error would show as 0.9999999999999998.
    return np.where(features.empty, 0.0, np.round(values, 12))
