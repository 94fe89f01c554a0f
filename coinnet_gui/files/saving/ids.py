"""The id under which each field is stored in a project.

An id never changes, and is never used again for something else. An entry is `id`, or `id=field`
where the field has another name, so a field is renamed by editing the part after `=`. A new
field needs an id and a default, which is what projects saved without it get. A setting's id is
in its declaration.
"""

from ...analyses.evidence.result import Evidence
from ...core.links import Links
from ...core.suggest import Suggestion
from ...data.backdrop import Backdrop
from ...data.dataset import Attribute, Axis, Dataset, Gaps, ImportedNetwork, Samples
from ...data.subset import Cuts, Subset
from ...figures.page import Page
from ...settings.declaration import declared
from ...settings.recipe import SETTINGS, Settings
from ..readers.choices import ImportChoices, Join
from ..readers.origin import Origin
from ..readers.source import Source
from .record import Data, Record, Results, View

_ENTRIES: dict[type, str] = {
    Record: "format program data settings results page view",
    Data: "origin dataset",
    Origin: "file=source choices as_read",
    Source: "name content location=claimed_path",
    Join: "file=source sheet by only_linked",
    Dataset: "name content notes",
    Samples: "rows columns values gaps blanks=blank categorical known_kind",
    ImportedNetwork: "nodes links all_pairs arcs",
    Axis: "labels attributes sheet_rows",
    Attribute: "name texts numbers coordinate",
    Gaps: "cells texts limits",
    Links: "node_count source target weight",
    Subset: "rows columns group_by",
    Cuts: "by_hand by_value least_finds least_share most_share",
    Backdrop: "name files",
    Results: "threshold positions radius communities evidence kind nodes links",
    Suggestion: "threshold reason",
    Evidence: """
        settings replicates null resampling structure pairs_by_matches sampled_pairs links
        agreement cohesion stability consensus ranks methods missing pattern pattern_rows
        distinct distinct_cohesion steadier_by_nearest clumps_a_row
    """,
    View: "showing studies picks selected viewport",
}
# For each class, {id: field}.
IDS = {
    kind: {entry.split("=")[0]: entry.split("=")[-1] for entry in entries.split()}
    for kind, entries in _ENTRIES.items()
}
for kind in Settings, Page, ImportChoices:
    own = SETTINGS if kind is Settings else declared(kind)
    IDS[kind] = {each.id or name: name for name, each in own.items()}
IDS[Settings]["set_aside"] = "set_aside"
# Fields that belong to one computer or one export, or are worked out from the others.
NOT_STORED: dict[type, set[str]] = {
    Attribute: {"withheld"},
    Origin: {"project"},
    Source: {"path"},
    Backdrop: {"lines", "image", "corners"},
}
# Where a field can hold one of several classes, it is stored as {tag: value}.
TAGS: dict[type, str] = {Samples: "table", ImportedNetwork: "network"}
