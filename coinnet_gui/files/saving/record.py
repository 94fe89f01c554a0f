"""What a project holds. `ids` gives the name under which each field is stored."""

from dataclasses import dataclass, field
from pathlib import Path

from ...analyses.evidence.result import Evidence
from ...core.arrays import Floats, Ints, Texts
from ...core.suggest import Suggestion
from ...data.dataset import Dataset
from ...figures.page import Page
from ...settings.recipe import Settings
from ..readers.origin import Origin

ENDING = ".coinnet"
FORMAT_VERSION = 2


def is_project(path: Path) -> bool:
    return path.suffix.lower() == ENDING


@dataclass(frozen=True)
class View:
    """What the window was showing."""

    showing: str = "network"  # or "tables", or the name of a study
    studies: tuple[str, ...] = ()  # the one chosen on each tab
    picks: dict[str, dict[str, tuple[str, ...]]] = field(default_factory=dict)
    selected: Ints | None = None
    viewport: tuple[float, float, float] | None = None


@dataclass(frozen=True)
class Data:
    """One table or network: the user's file, and what was read from it."""

    origin: Origin
    dataset: Dataset


@dataclass(frozen=True)
class Results:
    """What was placed by hand, took long, or could come out otherwise in another version."""

    threshold: Suggestion
    positions: Floats
    radius: float
    communities: Ints  # of the nodes that are not linked back, which come first
    evidence: Evidence | None = None
    kind: str | None = None  # of the data, whoever chose it
    # The nodes' labels and a digest of the links, to tell whether the rest still applies.
    nodes: Texts | None = None
    links: str | None = None


@dataclass(frozen=True)
class Header:
    format: int
    program: str


@dataclass(frozen=True)
class Record(Header):
    data: tuple[Data, ...]
    settings: Settings
    results: Results
    page: Page = field(default_factory=Page)
    view: View = field(default_factory=View)
