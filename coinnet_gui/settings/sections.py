"""Every setting of a project, each declared once, in small values that stages are cached on."""

import math
from dataclasses import dataclass
from typing import Any

from ..core.apportioning import POPULARITIES
from ..core.dates import Slices, read_slices, typed_slices
from ..core.layout.methods import LAYOUTS
from ..core.measures import MEASURES
from ..core.palettes import PALETTES
from ..core.rules import RULES
from ..core.scaling import KINDS, SCALINGS
from ..core.statistics import STATISTICS
from ..core.suggest import AIMS
from ..data.backdrop import Backdrop
from ..data.geography import MAP_UNITS
from ..data.missing import MISSING
from ..data.subset import Subset
from .declaration import Section, number, one_of, setting, share, whole_number

NODES = {"rows": "Rows", "columns": "Columns", "both": "Both (two-mode)"}
DIRECTED = {"in-degree": "In-degree", "out-degree": "Out-degree"}
TOPOLOGY = {name: each.title for name, each in STATISTICS.items()} | DIRECTED
LABELS = {
    "automatic": "Automatic",
    "fit": "As many as fit",
    "all": "All",
    "selected": "Those selected",
    "none": "None",
}
LINK_WIDTHS = {"weight": "Weight", "support": "Support", "equal": "All equal"}
LINK_OPACITIES = {"crowding": "Fainter in crowds", "weight": "Weight", "support": "Support"}
SHOWN_LINKS = {
    "all": "All",
    "significant": "Beating chance",
    "supported": "Supported",
    "holding": "Those that hold",
}
# The settings that name an attribute of time, and the side that it describes.
DATES = {
    "period": "rows",
    "start": "rows",
    "end": "rows",
    "type_start": "columns",
    "type_end": "columns",
}
MAX_SEED = 2**31 - 1
Members = tuple[tuple[str, frozenset[str]], ...]


def _threshold(given: Any) -> float | str:
    return str(given).lower() if str(given).lower() in AIMS else number(given)


def _statistics(given: Any) -> tuple[str, ...]:
    names = given if isinstance(given, list | tuple) else str(given).split(",")
    return tuple(dict.fromkeys(one_of(TOPOLOGY, name) for name in names))


@dataclass(frozen=True)
class DataSettings(Section):
    """What is compared, and by which measure. None leaves a choice to CoinNet."""

    subset: Subset = setting(Subset())
    kind: str | None = setting(None, "What the numbers are.", "&Values", choices=KINDS)
    missing: str | None = setting(
        None, "What to do with missing values.", "&Missing", choices=MISSING
    )
    topology: tuple[str, ...] = setting(
        (),
        "Rebuild a given network from these statistics, parted by commas.",
        choices=TOPOLOGY,
        parse=_statistics,
        format=",".join,
        metavar="NAMES",
    )
    nodes: str = setting("rows", "What to link.", choices=NODES)
    scale: str | None = setting(None, "The scaling (default: suggested).", choices=SCALINGS)
    measure: str = setting("coincidence", "The similarity.", choices=MEASURES)
    period: str | None = setting(
        None, "The attribute that names each row’s period.", "Period", metavar="COL"
    )
    start: str | None = setting(None, "The contexts’ first years.", "Contexts start", metavar="COL")
    end: str | None = setting(None, "The contexts’ last years.", "Contexts end", metavar="COL")
    type_start: str | None = setting(None, "The types’ first years.", "Types start", metavar="COL")
    type_end: str | None = setting(None, "The types’ last years.", "Types end", metavar="COL")
    slices: Slices | None = setting(
        None,
        "The periods between which dated finds are shared, such as 1200:1400:50.",
        "Slices",
        parse=read_slices,
        format=typed_slices,
        metavar="FROM:TO:STEP",
    )
    popularity: str = setting(
        "uniform",
        "How a type’s use is spread between its first and last years.",
        "A type’s use",
        choices=POPULARITIES,
    )
    in_period: str | None = setting(None, "One period’s network alone, by its name or first year.")


@dataclass(frozen=True)
class LinkSettings(Section):
    alpha: float = setting(
        0.5,
        "Above 0.5, values of the same sign count for more; below it, opposite signs do.",
        "α (alpha)",
        bounds=(0, 1),
        metavar="A",
    )
    rule: str = setting("above", "Which pairs to link.", choices=RULES)
    threshold: float | str | None = setting(
        None,
        "A number, or a way to choose one (default: suggested).",
        "The threshold T",
        choices=AIMS,
        parse=_threshold,
        metavar="T",
    )
    share: float = setting(
        0.05,
        "For the rule strongest, such as 5%.",
        "The share of pairs",
        percent=True,
        parse=share,
        metavar="S",
    )
    neighbours: int | None = setting(
        None,
        "For the rules nearest and mutual (default: √nodes, from 5 to 15).",
        "The number of nearest nodes",
        bounds=(1, math.inf),
        parse=whole_number,
        metavar="K",
        aliases=("--neighbors", "-k"),
    )

    @property
    def sign(self) -> float:
        return RULES[self.rule].sign


@dataclass(frozen=True)
class CommunitySettings(Section):
    resolution: float = setting(
        1.0,
        "Above 1 gives more and smaller communities; below 1, fewer.",
        "Resolution",
        bounds=(0.01, 100),
        metavar="R",
        page="Groups",
    )
    seed: int = setting(
        0,
        "The same seed gives the same communities, evidence and fresh layout.",
        "Seed",
        bounds=(0, MAX_SEED),
        metavar="N",
        page="Layout",
    )


@dataclass(frozen=True)
class StatisticSettings(Section):
    weighted: bool = setting(False, "Use the weights in statistics.")
    enough_finds: int = setting(
        10,
        "Withhold support and stability from nodes with fewer finds.",
        "Enough finds",
        bounds=(1, math.inf),
        metavar="N",
    )


@dataclass(frozen=True)
class PlacementSettings(Section):
    link_back: bool = setting(
        False,
        "Attach each node that you left out to the community it is most like. It is drawn pale.",
        "Link back those left out",
        page="Groups",
    )
    show_links: str = setting(
        "all",
        "Which links make the network, for its communities, statistics and exports too.",
        "Keep",
        choices=SHOWN_LINKS,
        page="Links",
    )
    layout: str = setting("fr", "How the nodes are placed.", "Layout", choices=LAYOUTS)
    map_unit: str | None = setting(
        None,
        "The unit of the site coordinates. UTM is in metres.",
        "Map in",
        choices={unit: unit.capitalize() for unit in MAP_UNITS},
        page="Layout",
    )


@dataclass(frozen=True)
class StyleSettings(Section):
    colour: str | None = setting(
        None,
        "Colour by community (default), an attribute, a statistic, finds or the evidence.",
        aliases=("--color",),
    )
    symbol: str | None = setting(None, "The same for shape, or equal (default: as the colour).")
    size: str = setting("equal", "The same for size, or equal.")
    labels: str = setting(
        "automatic",
        "Which nodes to label. “Automatic” shows labels when few nodes are in view.",
        "&Labels",
        choices=LABELS,
    )
    palette: str = setting(
        "bright",
        "The colours. All are safe for colour-blind readers.",
        "&Palette",
        choices=PALETTES,
        page="Nodes",
    )
    link_width: str = setting(
        "weight", "What a link’s width shows.", "Width", choices=LINK_WIDTHS, page="Links"
    )
    link_opacity: str = setting(
        "crowding", "What a link’s opacity shows.", "Opacity", choices=LINK_OPACITIES, page="Links"
    )
    outlines: bool = setting(
        False,
        "Draw a line around each community, with its name.",
        "Outline the communities",
        page="Groups",
    )
    labelled: frozenset[str] = setting(frozenset())  # the nodes that were selected for labels
    pins: tuple[tuple[str, float, float], ...] = setting(())  # (label, x, y) of nodes that stay put
    # (a member's label, name): a name follows that member when the communities change.
    community_names: tuple[tuple[str, str], ...] = setting(())
    # (such a member's label, the labels in its community), for when that member is left out.
    named_members: Members = setting(())
    step: tuple[str, str] | None = setting(None)  # (attribute, value) of the nodes shown in full
    backdrop: Backdrop | None = setting(None)
