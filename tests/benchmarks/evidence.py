"""The null test beside R's vegan, and the whole of the evidence.

    python -m tests.benchmarks.evidence [CATALOGUE]

Without a catalogue, it makes up a table of presences of the size of Cardinal's Site A. vegan is
used if `Rscript` has it. Both sides make 999 tables by curveball and compare every pair by Jaccard.
CoinNet pools the null scores of like pairs and vegan does not, so their p are close, not equal.
"""

import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from coinnet_gui.analyses.evidence.evidence_tests import Subject, against_chance
from coinnet_gui.analyses.evidence.nulls import TRADES_PER_ROW
from coinnet_gui.analyses.evidence.random_tables import RandomTables
from coinnet_gui.core.work import silent
from tests.benchmarks.timing import best_time, peak_memory, print_table
from tests.support import analyse, dataset_of, read
from tests.synthetic import clustered_counts, clustered_sets

TABLES = 999
VEGAN = """
suppressMessages(library(vegan))
given <- commandArgs(TRUE)
x <- as.matrix(read.table(given[1]))
start <- proc.time()[[3]]
seen <- vegdist(x, "jaccard", binary = TRUE)
nulls <- simulate(nullmodel(x, "curveball"), as.integer(given[2]), 1, thin = as.integer(given[3]))
count <- function(tables) Reduce(function(sum, k)
    sum + (vegdist(nulls[, , k], "jaccard", binary = TRUE) <= seen + 1e-9), tables, 0)
halves <- parallel::splitIndices(dim(nulls)[3], parallel::detectCores())
matched <- Reduce(`+`, parallel::mclapply(halves, count, mc.cores = length(halves)))
cat(proc.time()[[3]] - start, (1 + matched) / (1 + dim(nulls)[3]))
"""


def by_vegan(values):
    """Seconds on all cores, R's start aside, and each pair's p."""
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(table := Path(folder, "table"), values > 0, "%d")
        (script := Path(folder, "null.R")).write_text(VEGAN)
        command = ["Rscript", script, table, str(TABLES), str(TRADES_PER_ROW * len(values))]
        seconds, *p = map(float, subprocess.check_output(command).split())
    square = np.zeros((len(values),) * 2)
    square[np.triu_indices(len(values), 1)] = p
    return seconds, square


def main(catalogue=None):
    sets = clustered_sets(152, 251, 0.066)
    dataset = read(Path(catalogue)) if catalogue else dataset_of(sets)
    project = analyse(dataset, measure="jaccard", rule="strongest", share=0.074)
    subject = Subject(project.builder, project.linking, project.communities, project.settings)
    tables = RandomTables.of(project.builder, project.linking, 0, silent)
    null_test = partial(against_chance, subject, tables, TABLES, 0, silent)
    ours, evidence = best_time(null_test, 3)
    row = [f"{TABLES} null tables, {len(project.nodes)} nodes", f"{ours:.2f} s", "", "", ""]
    if shutil.which("Rscript"):
        theirs, p = by_vegan(dataset.content.values.toarray())
        both = p[project.links.source, project.links.target], evidence.links["p_value"]
        row[2:] = f"{theirs:.2f} s", f"{theirs / ours:.1f}×", f"{spearmanr(*both)[0]:.2f}"
    print_table(("Null test", "CoinNet", "vegan", "Ratio", "Rank correlation of p"), [row])

    rows = []
    for name, each, replicates in (
        ("the same table", project, TABLES),
        ("the same table", project, 10 * TABLES),
        ("counts, 500 × 30", analyse(clustered_counts(500, 30), kind="counts"), TABLES),
        ("counts, 2,000 × 30", analyse(clustered_counts(2_000, 30), kind="counts"), TABLES),
    ):
        seconds = best_time(partial(each.weighed, replicates), 1)[0]
        memory = f"{peak_memory(partial(each.weighed, replicates)):.0f}" if each is project else ""
        rows.append((name, f"{len(each.links):,}", f"{replicates:,}", f"{seconds:.1f} s", memory))
    print()
    print_table(("All five questions", "Links", "Replicates", "Time", "MB"), rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
