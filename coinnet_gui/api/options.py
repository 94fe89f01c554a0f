"""Every option of `coinnet build`, which is also a keyword of `build`."""

import difflib
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import pandas as pd

from ..analyses.evidence.result import USUAL_REPLICATES
from ..core.errors import InputError
from ..core.words import quoted
from ..data.subset import LIMITS
from ..figures.page import Page
from ..files.quoting import unescaped
from ..files.readers.choices import JOINING, ROLES, ImportChoices
from ..files.readers.shapes import SHAPES
from ..files.readers.source import Source
from ..files.writers.formats import FORMATS
from ..settings.declaration import Setting, declared, share, text, whole_number
from ..settings.sections import (
    CommunitySettings,
    DataSettings,
    LinkSettings,
    PlacementSettings,
    StatisticSettings,
    StyleSettings,
)
from ..studies.registry import STUDIES
from .frames import frame_source


@dataclass(frozen=True)
class Pair:
    """NAME=VALUE, as it was typed, or as two Python values."""

    given: Any

    def parts(self, form: str, known: Callable[[str], object]) -> tuple[str, str]:
        """Either part may hold `=`, so they are parted after the shortest name that is `known`."""
        if isinstance(self.given, tuple) and len(self.given) == 2:
            return str(self.given[0]), str(self.given[1])
        text = str(self.given)
        places = (place for place, character in enumerate(text) if character == "=")
        ways = [(unescaped(text[:place]), unescaped(text[place + 1 :])) for place in places]
        if not ways:
            raise InputError(f"Write {quoted(text)} as {form}.")
        return next((way for way in ways if known(way[0])), ways[0])


def _path(given: Any) -> Path:
    return Path(given if isinstance(given, os.PathLike) else text(given))


def _table(given: Any) -> Source:
    return frame_source(given, {}) if isinstance(given, pd.DataFrame) else Source.file(_path(given))


def _file(help: str, **details: Any) -> Setting:
    return Setting(None, help, parse=_path, metavar="FILE", **details)


def _several(metavar: str, help: str) -> Setting:
    return Setting(
        None, help, metavar=metavar, repeatable=True, parse=Pair if "=" in metavar else None
    )


def _checksum(of: str) -> Setting:
    help = f"Refuse {of} unless its SHA-256 starts with these 12 digits."
    return Setting(None, help, parse=lambda given: text(given).lower(), metavar="HEX")


def _leaving_out(side: str) -> dict[str, Setting]:
    limits = {
        "least_finds": ("N", "fewer finds"),
        "least_share": ("S", "a smaller share of filled cells, such as 5%"),
        "most_share": ("S", "a greater share of filled cells"),
    }
    return {
        f"without_{side}": _several("LABEL", f"Leave out this {side}."),
        f"without_{side}s_in": _file(f"Leave out the {side}s that a file lists.", repeatable=True),
    } | {
        LIMITS[name].format(side): Setting(
            None, f"Leave out {side}s with {what}.", parse=share, metavar=metavar
        )
        for name, (metavar, what) in limits.items()
    }


def _of(*sections: type) -> dict[str, Setting]:
    return {name: each for own in sections for name, each in declared(own).items() if each.help}


_ENDINGS = "; ".join(f"{each.ending}: {each.title}" for each in FORMATS.values())
_PAIR = "ATTRIBUTE=VALUE"
GROUPS: dict[str, dict[str, Setting]] = {
    "what is written": {
        "output": replace(_file(_ENDINGS, repeatable=True, aliases=("-o",)), metavar="OUT"),
        "coordinates": Setting(False, "Include site positions."),
        "hold_back": _several("COL", "Keep this attribute out."),
        "release": _several(
            "COL", "Include this attribute, which only looks like a site position."
        ),
    },
    "reading (what is not given is proposed, and reported)": {
        **_of(ImportChoices),
        "shape": replace(declared(ImportChoices)["shape"], choices=SHAPES),
        **{role: _several("COL", f"A column’s role: {about}.") for role, about in ROLES.items()},
        "join": Setting(None, "A second table, of attributes.", parse=_table, metavar="FILE"),
        **JOINING,
    },
    "repeating an analysis": {
        "checksum": _checksum("FILE"),
        "join_checksum": _checksum("the joined table"),
        "data_only": Setting(False, "Take a project’s files, but none of its settings."),
    },
    "leaving data out (rows are contexts, and columns types)": {
        **_leaving_out("row"),
        **_leaving_out("column"),
        "without": _several(_PAIR, "Leave out the rows or columns that have this value."),
        "without_columns_where": _several(_PAIR, "The same, of columns only."),
        "only": _several(_PAIR, "Keep only those that have one of these values."),
        "group_by": Setting(None, "Merge the rows that share its value.", metavar="ATTRIBUTE"),
    },
    "the network": {
        **_of(DataSettings, LinkSettings, CommunitySettings, StatisticSettings),
        "negative": Setting(False, "Link opposites: α = 0 and the rule below."),
        "evidence": Setting(
            None,
            f"Weigh the evidence with N null tables and N resamples, such as {USUAL_REPLICATES}.",
            parse=whole_number,
            metavar="N",
        ),
    },
    "the figure": {
        **_of(PlacementSettings, StyleSettings),
        "label": _several("NODE", "Label only the nodes so named."),
        "name": _several("NODE=NAME", "Name a node’s community."),
        "step": Setting(None, "Show one phase; other nodes are dots.", parse=Pair, metavar=_PAIR),
        "backdrop": _file("GeoJSON, or an image with a world file."),
    },
    "the page": _of(Page),
    "a study, written instead of the network": {
        "study": Setting(
            None, "Its plot goes to .pdf, .svg and .png, and its numbers to .csv.", choices=STUDIES
        ),
        "with_": _several("NAME=VALUE", "One of the study’s options."),
    },
}
OPTIONS = {name: each for group in GROUPS.values() for name, each in group.items()}


def flags_of(name: str) -> tuple[str, ...]:
    """On the command line. That of a setting which is on by default turns it off."""
    words = "no_" * (OPTIONS[name].default is True) + name.rstrip("_")
    return "--" + words.replace("_", "-"), *OPTIONS[name].aliases


_KEYWORDS = {flag.strip("-").replace("-", "_"): name for name in OPTIONS for flag in flags_of(name)}
_KEYWORDS |= {name: name for name in OPTIONS}


class Options(SimpleNamespace):
    """Each one's value: None if it is not given, and a tuple if it can be repeated."""

    def __init__(self, keywords: Mapping[str, Any]) -> None:
        super().__init__(
            **{name: () if each.repeatable else None for name, each in OPTIONS.items()}
        )
        for keyword, given in keywords.items():
            if keyword not in _KEYWORDS:
                near = difflib.get_close_matches(keyword.lower(), _KEYWORDS, 1)
                hint = f" Did you mean {quoted(near[0])}?" if near else ""
                raise TypeError(f"build() has no keyword {quoted(keyword)}.{hint}")
            if given is not None:
                value = _read(name := _KEYWORDS[keyword], given)
                setattr(self, name, not value if keyword == f"no_{name}" else value)

    def given_for(self, declarations: Mapping[str, Setting]) -> dict[str, Any]:
        """The values of those settings whose options are simply their values."""
        values = ((name, getattr(self, name)) for name, each in declarations.items() if each.help)
        return {name: value for name, value in values if value is not None}


def _read(name: str, given: Any) -> Any:
    option = OPTIONS[name]
    if isinstance(given, Mapping):
        for key in (key for key, values in given.items() if not _listed(values)):
            raise InputError(f"{flags_of(name)[0]}: no value is given for {quoted(str(key))}.")
        given = [(key, each) for key, values in given.items() for each in _listed(values)]
        given = given if option.repeatable or len(given) != 1 else given[0]
    try:
        return tuple(map(option.read, _listed(given))) if option.repeatable else option.read(given)
    except InputError as error:
        raise InputError(f"{flags_of(name)[0]}: {error}.") from None


def _listed(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
