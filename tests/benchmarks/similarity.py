"""Table to links: CoinNet beside the best SciPy or NumPy code, on the same cores in the same run.

    python -m tests.benchmarks.similarity

Both sides start from an array in memory and end with every link and its weight. CoinNet's time
includes scaling, preparing its tiles or index, and sorting the links.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist

from coinnet_gui.core.engine.sources import Comparison
from coinnet_gui.core.measures import MEASURES
from coinnet_gui.core.pool import pool_above
from coinnet_gui.core.rules import RULES, TIE
from coinnet_gui.core.scaling import SCALINGS
from coinnet_gui.core.tables import as_table
from coinnet_gui.core.work import core_count, silent, use_serial_blas
from tests.benchmarks.timing import best_time, print_table
from tests.synthetic import clustered_counts, clustered_measurements, clustered_sets


def in_blocks(count, threshold, block_of, height):
    """Threshold `block_of(start, stop)`, the rows start:stop against nodes start:, on all cores."""

    def links(start):
        block = block_of(start, min(start + height, count))
        if sparse.issparse(block):
            keep = block.data > threshold + TIE
            i, j, weight = block.row[keep], block.col[keep], block.data[keep]
        else:
            i, j = np.divmod(np.flatnonzero(block > threshold + TIE), block.shape[1])
            weight = block[i, j]
        return i[j > i] + start, j[j > i] + start, weight[j > i]

    with ThreadPoolExecutor(core_count()) as pool:
        parts = list(pool.map(links, range(0, count, height)))
    return [np.concatenate(column) for column in zip(*parts, strict=True)]


def coincidence_by_cdist(values, threshold, height):
    x = (values - values.mean(0)) / values.std(0, ddof=1)
    magnitude = np.abs(x)
    size = magnitude.sum(1)

    def block(a, b):
        sizes = size[a:b, None] + size[a:]
        agree = (sizes - cdist(x[a:b], x[a:], "cityblock")) / 2
        both = (sizes - cdist(magnitude[a:b], magnitude[a:], "cityblock")) / 2
        return (2 * agree - both) * both / ((sizes - both) * np.minimum(size[a:b, None], size[a:]))

    return in_blocks(len(x), threshold, block, height)


def brainerd_robinson_by_cdist(values, threshold, height):
    p = values / values.sum(1, keepdims=True)
    return in_blocks(
        len(p), threshold, lambda a, b: 1 - cdist(p[a:b], p[a:], "cityblock") / 2, height
    )


def jaccard_by_float32_product(values, threshold, height):
    x = values.astype(np.float32)
    size = x.sum(1)

    def block(a, b):
        shared = x[a:b] @ x[a:].T
        return shared / (size[a:b, None] + size[a:] - shared)

    return in_blocks(len(x), threshold, block, height)


def jaccard_by_sparse_product(values, threshold, height):
    x = values.astype(np.float32)
    size = np.diff(x.indptr).astype(np.float32)

    def block(a, b):
        shared = (x[a:b] @ x[a:].T).tocoo()
        shared.data /= size[a + shared.row] + size[a + shared.col] - shared.data
        return shared

    return in_blocks(x.shape[0], threshold, block, height)


def cosine_by_product(values, threshold, height):
    x = (values - values.mean(0)) / values.std(0, ddof=1)
    x /= np.linalg.norm(x, axis=1, keepdims=True)
    return in_blocks(len(x), threshold, lambda a, b: x[a:b] @ x[a:].T, height)


def by_coinnet(table, scale, measure, threshold):
    rule, empty = RULES["above"], np.zeros(table.shape[0], bool)
    source = Comparison(SCALINGS[scale].apply(table), empty, MEASURES[measure], 0.5, silent)
    return pool_above(source, rule.sign, rule.floor(threshold), silent).links(rule, threshold)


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
        rows.append((work, f"{len(links):,}", peer.__name__.split("_by_")[1], *times))
    print_table(("Work", "Links", "Peer", "Peer's time", "CoinNet", "Ratio"), rows)


if __name__ == "__main__":
    main()
