"""Format 1, in today's terms. It holds the original file, but not the data as they were read."""

import csv
import io
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import msgspec
import numpy as np

from ...core.tables import has_negatives, row_sums
from ...data.dataset import Samples
from ...project.project import Project
from ...settings.recipe import Settings
from ..readers.choices import ImportChoices
from ..readers.origin import Origin
from ..readers.source import Source
from .codec import decode
from .record import Record

# What each tab showed until another study was chosen on it.
_FIRST_SHOWN = {
    "Matrix": "matrix",
    "Compare": "densities",
    "Sweep": "sweep",
    "Evidence": "chance",
    "Space, time": "distance",
    "Explore": "communities",
    "Tables": "tables",
}


@dataclass(frozen=True)
class OldProject:
    record: Record  # without data
    origin: Origin
    digest: str  # of the data as they were read


def old_project(stored: Any, member: Callable[[str], bytes]) -> OldProject:
    """Settings, choices, evidence and page were stored under the names that are now their ids."""

    def file(entry: Any) -> dict[str, Any]:
        return {"name": entry["name"], "content": entry["members"][0]}

    joined, backdrop, view = stored["joined"], stored["backdrop"], dict(stored["view"])
    # Choices that came later get the values that read a file as version 0.1.0 did.
    link_list = stored["as_read"]["shape"] == "network"
    as_then = {"table": 0, "weights_are": "strengths" if link_list else None}
    join = {"join": joined and {**joined, "file": file(joined["file"]), "only_linked": link_list}}
    origin = {
        "file": file(stored["data"]),
        "choices": stored["choices"] | join,
        "as_read": stored["as_read"] | join | as_then,
    }
    tab, chosen = view.pop("tab"), dict(view["studies"])
    view["showing"] = (_FIRST_SHOWN | chosen).get(tab, "network")
    view["studies"] = list(chosen.values())
    plan = backdrop and {"name": backdrop["name"], "files": backdrop["members"]}
    results = "threshold", "positions", "radius", "communities", "evidence"
    record = {
        **{key: stored[key] for key in ("format", "program", "page")},
        "data": [],
        "settings": stored["settings"] | {"backdrop": plan},
        "results": {key: stored[key] for key in results},
        "view": view,
    }
    return OldProject(
        decode(record, Record, member),
        decode(origin, Origin, member),
        msgspec.convert(stored["digest"], str),
    )


def requoted(source: Source, as_read: ImportChoices) -> Source:
    """Separated text in the cells that version 0.1.0 saw, which let stray quotation marks pass."""
    if not (source.content and as_read.encoding and as_read.separator):
        return source
    encoding, separator, out = as_read.encoding, as_read.separator, io.StringIO()
    with suppress(csv.Error, ValueError, LookupError):
        text = io.StringIO(source.content.decode(encoding).removeprefix("\ufeff"), newline="")
        rows = csv.reader(text, delimiter=separator)
        csv.writer(out, delimiter=separator).writerows(
            [" ".join(cell.splitlines()) for cell in row] for row in rows
        )
        return replace(source, content=out.getvalue().encode(encoding))
    return source


def kind_then(samples: Samples, as_read: ImportChoices, settings: Settings) -> str:
    """The kind of data that version 0.1.0 took a table for, which format 1 does not record."""
    values = samples.numeric_values
    if samples.known_kind and as_read.shape == "catalogue":
        return samples.known_kind[0]
    if has_negatives(values):
        return "measurements"
    if (values.data == 1).all():
        return "presences"
    whole = not (values.data % 1).any()
    for_measurements = settings.data.scale in ("standardise", "log-standardise", "clr")
    if for_measurements and samples.blank is not None and not whole:
        return "measurements"
    gaps = samples.gaps.cells[:, samples.numeric_columns].nnz if samples.gaps else 0
    sparse = values.nnz <= (0.9 + 1e-9) * (values.shape[0] * values.shape[1] - gaps)
    sums = row_sums(values, values.data)
    if sparse or any(np.allclose(sums, total, rtol=0.011) for total in (1, 100)):
        return "counts"
    general = "coincidence", "real-jaccard", "interiority", "cosine", "pearson", "euclidean"
    for_counts = settings.data.measure not in general or settings.data.scale in (
        "presence",
        "proportions",
    )
    return "counts" if whole and for_counts else "measurements"


def changed_methods(project: Project) -> str:
    """A note, if the links rest on a method that has been corrected since."""
    features = project.builder.features
    if features and features.scaling.name == "clr":
        return "Log-ratios are now also centred on each variable, so the links may have changed."
    if "eigenvector" in project.settings.data.topology:
        return "Eigenvector centrality is now the whole network’s, so the links may have changed."
    return ""
