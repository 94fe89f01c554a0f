"""Everything the user has chosen, as one immutable value."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

from ..core.errors import InputError
from ..core.rules import RULES
from ..data.backdrop import Backdrop
from ..data.subset import Subset
from .scopes import SCOPES, Scope, Values

MISSING = {
    "drop-rows": "Drop those rows",
    "drop-columns": "Drop those columns",
    "median": "Fill with the median",
    "zero": "Fill with zero",
    "half-limit": "Use half the limit",
}
NODES = ("rows", "columns", "both")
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
# The attribute that tells a two-mode network's contexts from its types.
MODE = "mode"
COSTAS_TOPOLOGY = ("degree", "clustering", "pagerank", "eccentricity")
NEGATIVE_NETWORK: dict[str, Any] = {
    "measure": "coincidence",
    "alpha": 0.0,
    "rule": "below",
    "threshold": None,
}
MAX_SEED = 2**31 - 1
Members = tuple[tuple[str, frozenset[str]], ...]


@dataclass(frozen=True)
class Settings:
    """None leaves a choice to CoinNet."""

    subset: Subset = field(default_factory=Subset)
    missing: str | None = None
    kind: str | None = None
    # The statistics from which a given network is rebuilt; with none, it is drawn as given.
    topology: tuple[str, ...] = ()
    weighted: bool = False  # whether statistics use the weights
    nodes: str = "rows"
    scale: str | None = None
    measure: str = "coincidence"
    alpha: float = 0.5
    rule: str = "above"
    # A number, or the name of a way to choose one (`core.suggest.AIMS`).
    threshold: float | str | None = None
    share: float = 0.05  # of all pairs, for the rule "strongest"
    neighbours: int = 5
    link_back: bool = False
    resolution: float = 1.0
    seed: int = 0
    # A node with fewer finds than this is too small for resampling to say anything of it.
    enough_finds: int = 10
    layout: str = "fr"
    map_unit: str | None = None  # of the site coordinates
    pins: tuple[tuple[str, float, float], ...] = ()  # (label, x, y) of nodes that stay put

    # These three name one of `node_values`.
    colour: str | None = None  # None for the communities
    symbol: str | None = None  # or "equal"; None for the same as the colour
    size: str = "equal"
    palette: str = "bright"
    link_width: str = "weight"
    link_opacity: str = "crowding"
    show_links: str = "all"
    labels: str = "automatic"
    labelled: frozenset[str] = frozenset()  # the nodes that were selected for labels
    outlines: bool = False
    # (a member's label, name): a name follows that member when the communities change.
    community_names: tuple[tuple[str, str], ...] = ()
    step: tuple[str, str] | None = None  # (attribute, value) of the nodes that are shown in full
    backdrop: Backdrop | None = None
    # (such a member's label, the labels in its community), for when that member is left out.
    named_members: Members = ()
    # Choices that do not hold now: (their scope, they and the settings under which they hold).
    set_aside: tuple[tuple[str, "Settings"], ...] = ()

    def __post_init__(self) -> None:
        if not 0 <= self.alpha <= 1:
            raise InputError(f"α (alpha) must be between 0 and 1, not {self.alpha:g}.")
        if isinstance(self.threshold, float) and not math.isfinite(self.threshold):
            raise InputError(f"The threshold T must be a finite number, not {self.threshold}.")
        if not 0 < self.share <= 1:
            raise InputError(
                f"The share of pairs must be above 0% and at most 100%, not {100 * self.share:g}%."
            )
        if self.neighbours < 1:
            raise InputError(
                f"The number of nearest nodes must be 1 or more, not {self.neighbours}."
            )
        if not 0.01 <= self.resolution <= 100:
            raise InputError(
                f"The resolution must be between 0.01 and 100, not {self.resolution:g}."
            )
        if self.enough_finds < 1:
            raise InputError(f"Enough finds must be 1 or more, not {self.enough_finds}.")
        if not 0 <= self.seed <= MAX_SEED:
            raise InputError(f"The seed must be between 0 and {MAX_SEED}, not {self.seed}.")

    @property
    def sign(self) -> float:
        return RULES[self.rule].sign

    @property
    def topology_weighted(self) -> bool:
        return self.weighted and bool(self.topology)

    @property
    def shows_link_evidence(self) -> bool:
        return "support" in (self.link_width, self.link_opacity) or self.show_links != "all"

    def agrees(self, other: "Settings", names: tuple[str, ...]) -> bool:
        return all(getattr(self, name) == getattr(other, name) for name in names)

    @property
    def last_topology(self) -> tuple[str, ...]:
        """The statistics from which a given network was last rebuilt."""
        earlier = (each.topology for _, each in reversed(self.set_aside))
        return self.topology or next(filter(None, earlier), COSTAS_TOPOLOGY)

    def changed(self, **changes: Any) -> "Settings":
        """With these changes. The choices that they outdate are set aside until they hold again."""
        new, entries = replace(self, **changes), list(self.set_aside)
        if new.nodes != self.nodes and self.colour == _default("colour", self.nodes):
            new = replace(new, **({"colour": _default("colour", new.nodes)} | changes))
        for name, scope in SCOPES.items():
            before, after = scope.condition(vars(self)), scope.condition(vars(new))
            if before == after:
                continue
            # Statistics that were picked by hand are worth keeping even with no T.
            if (chosen := _chosen(self, scope)) or before.get("topology"):
                plain = before | {"colour": _default("colour", before.get("nodes"))}
                entries.append((name, Settings(**(plain | chosen))))
            values = {choice: _default(choice, new.nodes) for choice in _chosen(new, scope)}
            for own, entry in tuple(entries):
                if own == name and scope.condition(vars(entry)) == after:
                    entries.remove((own, entry))
                    values |= _chosen(entry, scope)
            new = replace(new, **(values | changes))
        return replace(new, set_aside=tuple(entries))

    def varied(self, **changes: Any) -> "Settings":
        """For a trial, which must not depend on what the user tried before."""
        return replace(replace(self, set_aside=()).changed(**changes), set_aside=self.set_aside)

    def with_kind(self, kind: str) -> "Settings":
        """With the kind that was proposed stated, which outdates nothing."""
        entries = tuple((s, replace(each, kind=each.kind or kind)) for s, each in self.set_aside)
        return self if self.kind else replace(self, kind=kind, set_aside=entries)


def _default(name: str, nodes: str | None) -> Any:
    return MODE if (name, nodes) == ("colour", "both") else getattr(Settings, name)


def _chosen(settings: Settings, scope: Scope) -> Values:
    """The user's own choices that hold only within the scope."""
    values = ((name, getattr(settings, name)) for name in scope.choices)
    return {n: v for n, v in values if v != _default(n, settings.nodes) and scope.binds(n, v)}
