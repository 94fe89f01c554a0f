"""Which choices hold only under which other settings, as a typed T does under one measure."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from ..core.measures import MEASURES
from ..core.statistics import STATISTICS
from ..data.subset import Subset

Values = dict[str, Any]


class ByName(Protocol):
    """Settings, read by their names."""

    def __getitem__(self, name: str) -> Any: ...


@dataclass(frozen=True)
class Scope:
    choices: tuple[str, ...]
    # The settings that they depend on. While these stay equal, the choices hold.
    condition: Callable[[ByName], Values]
    # Whether a choice, with this value, depends on them. If not, it stays as it is.
    binds: Callable[[str, Any], bool] = lambda name, value: True


def _only(settings: ByName, *names: str) -> Values:
    return {name: settings[name] for name in names}


def _scaling(settings: ByName) -> Values:
    """Measures that imply no scaling of their own share the one that was chosen."""
    own = MEASURES[settings["measure"]].implies
    return _only(settings, "kind", "measure") if own else _only(settings, "kind")


def _similarities(settings: ByName) -> Values:
    """Not α: T is kept as α moves, as Costa does."""
    below = {"rule": "below"} if settings["rule"] == "below" else {}
    return _only(settings, "topology", "kind", "nodes", "scale", "measure") | below


def _nodes(settings: ByName) -> Values:
    group_by = None if settings["nodes"] == "columns" else settings["subset"].group_by
    return {"nodes": settings["nodes"], "subset": Subset(group_by=group_by)}


def _positions(settings: ByName) -> Values:
    """A map's origin can move with the sites that are on it."""
    if settings["layout"] == "map":
        return _only(settings, "nodes", "layout", "map_unit", "subset")
    return _nodes(settings) | _only(settings, "layout")


def _shows_linked_back(name: str, value: Any) -> bool:
    return bool((value[0] if name == "step" and value else value) == "linked_back")


def _describes_nodes(name: str, value: Any) -> bool:
    if name == "labels":
        return bool(value == "selected")
    return not (_shows_linked_back(name, value) or (name == "size" and value in STATISTICS))


_LOOKS = "colour", "symbol", "size", "step"
# A scope comes after those whose choices it depends on. Their names are stored in projects.
SCOPES = {
    "scaling": Scope(("scale",), _scaling),
    "similarities": Scope(("threshold",), _similarities),
    "nodes": Scope(
        (*_LOOKS, "labels", "labelled", "community_names", "named_members"),
        _nodes,
        _describes_nodes,
    ),
    "sites": Scope(("layout",), lambda s: _only(s, "nodes"), lambda _, layout: layout == "map"),
    "positions": Scope(("pins",), _positions),
    "linked-back": Scope(
        _LOOKS, lambda s: _only(s, "nodes", "link_back", "subset"), _shows_linked_back
    ),
}
