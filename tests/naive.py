"""The measures written straight from their definitions, sharing no code with the product."""

import numpy as np

FOR_COUNTS = [
    "jaccard",
    "dice",
    "overlap",
    "shared",
    "brainerd-robinson",
    "bray-curtis",
    "morisita-horn",
    "chi-square",
]
FOR_ANY = ["coincidence", "real-jaccard", "interiority", "cosine", "pearson", "euclidean"]


def similarities(values, measure, alpha=0.5):
    """The full matrix, with 0 on the diagonal. No row may be empty."""
    values = np.asarray(values, float)
    x, y = values[:, None], values[None]
    with np.errstate(all="ignore"):
        least, most = np.minimum(abs(x), abs(y)), np.maximum(abs(x), abs(y))
        agree, differ = (least * (x * y > 0)).sum(2), (least * (x * y < 0)).sum(2)
        real_jaccard = 2 * (alpha * agree - (1 - alpha) * differ) / most.sum(2)
        interiority = least.sum(2) / np.minimum(abs(x).sum(2), abs(y).sum(2))
        shared, nx, ny = ((x > 0) & (y > 0)).sum(2), (x > 0).sum(2), (y > 0).sum(2)
        p, q = x / x.sum(2, keepdims=True), y / y.sum(2, keepdims=True)
        share = values.sum(0) / values.sum()

        def nearness(squared):
            return 1 - np.sqrt(squared / squared.max())

        result = {
            "coincidence": lambda: real_jaccard * interiority,
            "real-jaccard": lambda: real_jaccard,
            "interiority": lambda: interiority,
            "cosine": lambda: (x * y).sum(2) / np.sqrt((x * x).sum(2) * (y * y).sum(2)),
            "pearson": lambda: np.corrcoef(values),
            "jaccard": lambda: shared / ((x > 0) | (y > 0)).sum(2),
            "dice": lambda: 2 * shared / (nx + ny),
            "overlap": lambda: shared / np.minimum(nx, ny),
            "shared": lambda: shared.astype(float),
            "brainerd-robinson": lambda: 1 - abs(p - q).sum(2) / 2,
            "bray-curtis": lambda: 2 * np.minimum(x, y).sum(2) / (x + y).sum(2),
            "morisita-horn": lambda: 2 * (p * q).sum(2) / (p * p + q * q).sum(2),
            "chi-square": lambda: nearness(((p - q) ** 2 / share)[..., share > 0].sum(2)),
            "euclidean": lambda: nearness(((x - y) ** 2).sum(2)),
        }[measure]()
    np.fill_diagonal(result, 0)
    return result
