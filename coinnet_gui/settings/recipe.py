"""Everything the user has chosen, as one immutable value."""

from dataclasses import dataclass, field, fields, replace
from typing import Any

from .declaration import declared
from .scopes import SCOPES, Scope, Values
from .sections import (
    CommunitySettings,
    DataSettings,
    LinkSettings,
    PlacementSettings,
    StatisticSettings,
    StyleSettings,
)

# The attribute that tells a two-mode network's contexts from its types.
MODE = "mode"
COSTAS_TOPOLOGY = ("degree", "clustering", "pagerank", "eccentricity")
NEGATIVE_NETWORK: dict[str, Any] = {
    "measure": "coincidence",
    "alpha": 0.0,
    "rule": "below",
    "threshold": None,
}


@dataclass(frozen=True)
class Settings:
    """A setting's name is unique, so it can be read and changed without its section."""

    data: DataSettings = field(default_factory=DataSettings)
    links: LinkSettings = field(default_factory=LinkSettings)
    communities: CommunitySettings = field(default_factory=CommunitySettings)
    statistics: StatisticSettings = field(default_factory=StatisticSettings)
    placement: PlacementSettings = field(default_factory=PlacementSettings)
    style: StyleSettings = field(default_factory=StyleSettings)
    # Choices that do not hold now: (their scope, they and the settings under which they hold).
    set_aside: tuple[tuple[str, "Settings"], ...] = ()

    @classmethod
    def of(cls, **values: Any) -> "Settings":
        return cls().updated(**values)

    def __getitem__(self, name: str) -> Any:
        return getattr(getattr(self, _SECTION_OF[name]) if name in SETTINGS else self, name)

    def updated(self, **values: Any) -> "Settings":
        """With these values, and no other change."""
        parts = {"set_aside": values.pop("set_aside", self.set_aside)}
        for section in {_SECTION_OF[name] for name in values}:
            own = {name: value for name, value in values.items() if _SECTION_OF[name] == section}
            parts[section] = replace(getattr(self, section), **own)
        return replace(self, **parts)

    def changed(self, **changes: Any) -> "Settings":
        """With these changes. The choices that they outdate are set aside until they hold again."""
        new, entries = self.updated(**changes), list(self.set_aside)
        nodes = new.data.nodes
        if nodes != self.data.nodes and self.style.colour == _default("colour", self.data.nodes):
            new = new.updated(**({"colour": _default("colour", nodes)} | changes))
        for name, scope in SCOPES.items():
            before, after = scope.condition(self), scope.condition(new)
            if before == after:
                continue
            # Statistics that were picked by hand are worth keeping even with no T.
            if (chosen := _chosen(self, scope)) or before.get("topology"):
                plain = before | {"colour": _default("colour", before.get("nodes"))}
                entries.append((name, Settings.of(**(plain | chosen))))
            values = {choice: _default(choice, nodes) for choice in _chosen(new, scope)}
            for own, entry in tuple(entries):
                if own == name and scope.condition(entry) == after:
                    entries.remove((own, entry))
                    values |= _chosen(entry, scope)
            new = new.updated(**(values | changes))
        return replace(new, set_aside=tuple(entries))

    def varied(self, **changes: Any) -> "Settings":
        """For a trial, which must not depend on what the user tried before."""
        return replace(replace(self, set_aside=()).changed(**changes), set_aside=self.set_aside)

    def with_kind(self, kind: str) -> "Settings":
        """With the kind that was proposed stated, which outdates nothing."""
        entries = tuple((scope, each.with_kind(kind)) for scope, each in self.set_aside)
        return self if self.data.kind else self.updated(kind=kind, set_aside=entries)

    @property
    def last_topology(self) -> tuple[str, ...]:
        """The statistics from which a given network was last rebuilt."""
        earlier = (each.data.topology for _, each in reversed(self.set_aside))
        return self.data.topology or next(filter(None, earlier), COSTAS_TOPOLOGY)

    @property
    def topology_weighted(self) -> bool:
        return self.statistics.weighted and bool(self.data.topology)

    @property
    def shows_link_evidence(self) -> bool:
        looks = self.style.link_width, self.style.link_opacity
        return "support" in looks or self.placement.show_links != "all"

    @property
    def network_key(self) -> object:
        """Equal for settings that give the same links."""
        return self.data, self.topology_weighted, self.links

    @property
    def communities_key(self) -> object:
        return self.network_key, self.communities

    @property
    def layout_key(self) -> object:
        return self.communities_key, self.placement

    @property
    def evidence_key(self) -> object:
        return self.communities_key, self.statistics.weighted


SECTIONS: dict[str, Any] = {
    each.name: each.type for each in fields(Settings) if each.name != "set_aside"
}
SETTINGS = {name: each for kind in SECTIONS.values() for name, each in declared(kind).items()}
_SECTION_OF = {name: section for section, kind in SECTIONS.items() for name in declared(kind)}


def _default(name: str, nodes: str | None) -> Any:
    return MODE if (name, nodes) == ("colour", "both") else SETTINGS[name].default


def _chosen(settings: Settings, scope: Scope) -> Values:
    """The user's own choices that hold only within the scope."""
    values = ((name, settings[name]) for name in scope.choices)
    return {n: v for n, v in values if v != _default(n, settings.data.nodes) and scope.binds(n, v)}
