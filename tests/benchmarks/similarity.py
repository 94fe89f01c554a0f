"""Table to links: CoinNet beside the best SciPy or NumPy code, on the same cores in the same run.

    python -m tests.benchmarks.similarity

Both sides start from an array in memory and end with every link and its weight. CoinNet's time
includes scaling, preparing its tiles or index, and sorting the links.
"""

from functools import partial

import numpy as np
from scipy import sparse

from coinnet_gui.core.engine.sources import Comparison
from coinnet_gui.core.measures import MEASURES
from coinnet_gui.core.ranked_pairs import pairs_above
from coinnet_gui.core.rules import RULES
from coinnet_gui.core.scaling import SCALINGS
from coinnet_gui.core.tables import as_table
from coinnet_gui.core.work import silent, use_serial_blas
from tests.benchmarks.peers import (
    brainerd_robinson_by_cdist,
    coincidence_by_cdist,
    cosine_by_product,
    jaccard_by_float32_product,
    jaccard_by_sparse_product,
)
from tests.benchmarks.timing import best_time, peak_memory, print_table
from tests.synthetic import clustered_counts, clustered_measurements, clustered_sets


def by_coinnet(table, scale, measure, threshold):
    rule, empty = RULES["above"], np.zeros(table.shape[0], bool)
    source = Comparison(SCALINGS[scale].apply(table), empty, MEASURES[measure], 0.5, silent)
    return pairs_above(source, rule.sign, rule.floor(threshold), silent).links(rule, threshold)


def cases():
    for shape in (10_000, 32), (5_000, 256), (20_000, 4):
        yield "coincidence", "standardise", clustered_measurements(*shape), coincidence_by_cdist
    counts = clustered_counts(10_000, 100)
    yield "brainerd-robinson", "proportions", counts, brainerd_robinson_by_cdist
    yield "jaccard", "presence", clustered_sets(10_000, 500, 0.05), jaccard_by_float32_product
    sets = sparse.csr_array(clustered_sets(20_000, 2_000, 0.01))
    yield "jaccard", "presence", sets, jaccard_by_sparse_product
    for shape in (10_000, 32), (5_000, 256):
        yield "cosine", "standardise", clustered_measurements(*shape), cosine_by_product


def threshold_for_ten_links_a_node(table, scale, measure):
    empty = np.zeros(table.shape[0], bool)
    source = Comparison(SCALINGS[scale].apply(table), empty, MEASURES[measure], 0.5, silent)
    # An odd last digit keeps T off the ties, which a float32 peer cannot decide.
    return round(source.sample(silent).floor_for(1, 10 * table.shape[0]), 4) + 0.0000137


def main():
    use_serial_blas()
    rows = []
    for measure, scale, values, peer in cases():
        table = as_table(values)
        threshold = threshold_for_ten_links_a_node(table, scale, measure)
        ours, links = best_time(partial(by_coinnet, table, scale, measure, threshold), 5)
        # The peer gets whichever block height suits it best.
        tries = [best_time(partial(peer, values, threshold, h), 2) for h in (16, 64, 256, 1024)]
        theirs, (source, target, weight) = min(tries, key=lambda timed: timed[0])
        order = np.lexsort((target, source))
        assert np.array_equal(source[order], links.source)
        assert np.array_equal(target[order], links.target)
        assert np.allclose(
            weight[order], links.weight, rtol=0, atol=100 * np.finfo(weight.dtype).eps
        )
        work = f"{measure}, {table.shape[0]:,} × {table.shape[1]:,}"
        times = f"{theirs:.3f} s", f"{ours:.3f} s", f"{theirs / ours:.1f}×"
        runs = (
            partial(peer, values, threshold, 64),
            partial(by_coinnet, table, scale, measure, threshold),
        )
        memory = " / ".join(f"{peak_memory(run):.0f}" for run in runs)
        rows.append((work, f"{len(links):,}", peer.__name__.split("_by_")[1], *times, memory))
    print_table(
        ("Work", "Links", "Peer", "Peer's time", "CoinNet", "Ratio", "MB, peer / CoinNet"), rows
    )


if __name__ == "__main__":
    main()
