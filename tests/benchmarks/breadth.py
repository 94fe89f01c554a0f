"""Every measure, rule, layout, study and export, on tables of several sizes and shapes.

    python -m tests.benchmarks.breadth

Each cell is the time from the table in memory or, for what follows the links, from the links. The
last column is the longest that the work went without looking for Cancel.
"""

import io
import time
from dataclasses import replace

import numpy as np

from coinnet_gui.core.errors import InputError
from coinnet_gui.core.layout.methods import LAYOUTS
from coinnet_gui.core.measures import MEASURES
from coinnet_gui.files.writers.export import Export
from coinnet_gui.files.writers.formats import FORMATS
from coinnet_gui.project.project import Project
from coinnet_gui.settings.recipe import Settings
from coinnet_gui.studies.registry import STUDIES
from coinnet_gui.studies.study import run_study
from tests.benchmarks.timing import print_table
from tests.support import dataset_of
from tests.synthetic import clustered_counts, clustered_sets

# Work that is still going after this long is stopped, and shown as "over".
PATIENCE = 8


class _TooLong(Exception):
    pass


def tables():
    for nodes in 150, 2_000, 20_000:
        yield f"{nodes:,} × 30", clustered_counts(nodes, 30) * clustered_sets(nodes, 30, 0.8)
    yield "wide, 150 × 20,000", clustered_counts(150, 20_000)
    yield "sparse, 8,000 × 2,000", clustered_sets(8_000, 2_000, 0.005)
    yield "duplicates, 8,000 × 12", np.tile(clustered_counts(40, 12), (200, 1))


def works():
    for name in MEASURES:
        yield name, {"measure": name}, lambda project: project.links
    for rule in "strongest", "nearest":
        yield f"rule {rule}", {"rule": rule, "share": 0.002}, lambda project: project.links
    yield "communities", {"seed": 1}, lambda project: project.communities
    for name in (name for name in LAYOUTS if name != "map"):
        yield f"layout {name}", {"layout": name, "seed": 2}, lambda project: project.layout
    for study in STUDIES.values():
        if study.name != "original" and study.tab not in ("Evidence", "Space, time"):
            yield (
                f"study {study.name}",
                {},
                lambda project, study=study: run_study(study, project, {}),
            )
    yield "evidence, 19 replicates", {}, lambda project: project.weighed(19)
    for ending, each in FORMATS.items():
        if not (each.needs_sites or each.needs_evidence) and ending != ".coinnet":
            yield f"export {ending}", {}, lambda a, f=each: f.write(Export(a), io.BytesIO())


def timed(base, changes, work):
    ticks = [time.perf_counter()]

    def progress(step, share):
        ticks.append(time.perf_counter())
        if ticks[-1] - ticks[0] > PATIENCE:
            raise _TooLong

    variant = base.variant(**changes)
    project = Project(base.dataset, variant.settings) if "measure" in changes else variant
    try:
        work(replace(project, progress=progress))
        text = f"{time.perf_counter() - ticks[0]:.2f}"
    except InputError:
        text = "refused"
    except _TooLong:
        text = f"over {PATIENCE}"
    return text, float(np.diff([*ticks, time.perf_counter()]).max())


def main():
    columns, warming = {}, ("", clustered_sets(150, 2_000, 0.005))
    for number, (name, values) in enumerate([next(tables()), warming, *tables()]):
        base = Project(dataset_of(values), Settings.of(kind="counts"))
        base.layout, base.communities
        results = [timed(base, changes, work) for _, changes, work in works()]
        if number > 1:  # the first rounds only load the kernels
            columns[name] = results
    rows = [
        (name, *(text for text, _ in cells), f"{1000 * max(gap for _, gap in cells):.0f} ms")
        for (name, _, _), *cells in zip(works(), *columns.values(), strict=True)
    ]
    print_table(("Seconds", *columns, "Longest without a check"), rows)


if __name__ == "__main__":
    main()
