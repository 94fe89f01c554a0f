"""The best that an expert gets from SciPy and NumPy, on all cores. Nothing here is CoinNet's."""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist

TIE = 1e-12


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

    with ThreadPoolExecutor(os.cpu_count()) as pool:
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
