"""Telling whether data, or links, are as they were before."""

import hashlib

import msgspec
import numpy as np

from ...core.links import Links
from ...data.dataset import Dataset, Samples


def digest_of(dataset: Dataset) -> str:
    """Projects of format 1 hold this, so it must stay as it is."""
    content, digest = dataset.content, hashlib.sha256()
    for axis in dataset.axis("rows"), dataset.axis("columns"):
        digest.update(
            msgspec.json.encode([axis.labels.tolist(), [a.name for a in axis.attributes]])
        )
    parts: list[np.ndarray]
    if isinstance(content, Samples):
        parts = [content.values.indptr, content.values.indices, content.values.data]
    else:
        parts = [content.links.source, content.links.target, content.links.weight]
    # Single precision, since the last digits of a sum may differ between machines.
    for part, kind in zip(parts, ("<i4", "<i4", "<f4"), strict=True):
        with np.errstate(over="ignore"):
            digest.update(part.astype(kind).tobytes())
    return digest.hexdigest()


def digest_of_links(links: Links) -> str:
    """Of which pairs are linked."""
    return hashlib.sha256(links.keys.astype("<i8").tobytes()).hexdigest()


def same_data(one: Dataset, other: Dataset) -> bool:
    """The attributes' values too, since data can be left out or grouped by them."""
    return digest_of(one) == digest_of(other) and all(
        np.array_equal(own.texts, theirs.texts)
        for side in ("rows", "columns")
        for own, theirs in zip(one.axis(side).attributes, other.axis(side).attributes, strict=True)
    )
