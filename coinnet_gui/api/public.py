"""`build`, and what it returns. Nothing else in the package is public."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from ..core.errors import InputError
from ..core.work import silent
from ..files.readers.choices import ImportChoices
from ..files.saving.record import is_project
from ..files.writers.contents import link_table, node_table
from ..files.writers.export import Export
from ..files.writers.privacy import guarded
from .frames import as_frame, frame_origin
from .options import OPTIONS, Options, flags_of
from .running import Result, run

if TYPE_CHECKING:
    import networkx as nx


def build(data: str | os.PathLike[str] | pd.DataFrame, /, **options: Any) -> "BuiltNetwork":
    """Make a network from a DataFrame, a data file or a project.

    The keywords are the options of `coinnet build`, with `_` for `-`, and `with_` for `--with`.
    A wrong keyword raises TypeError. A wrong value, bad data or an open question raises ValueError.
    """
    if not isinstance(data, str | os.PathLike | pd.DataFrame):
        raise TypeError(f"build() takes a DataFrame or a path, not {type(data).__name__}.")
    source = data.copy(deep=False) if isinstance(data, pd.DataFrame) else Path(data).expanduser()
    with _as_value_errors():
        given = Options(options)
        result = run(source, given, silent, _as_keywords)
        _ = result.export.project.linking  # so that a wrong T is refused here
        network = BuiltNetwork(result, source)
    if given.output:
        network.export(*given.output)
    return network


class BuiltNetwork:
    """Its parts are computed when they are first asked for."""

    def __init__(self, result: Result, source: Path | pd.DataFrame) -> None:
        self._result, self._source = result, source
        self.notes = (*result.notes, *result.remarks())

    def __repr__(self) -> str:
        return self.summary

    @property
    def summary(self) -> str:
        """What `coinnet build` prints."""
        return "\n".join(self._result.summary())

    @property
    def links(self) -> pd.DataFrame:
        """As in a .csv export, but of the network in view alone."""
        with _as_value_errors():
            return as_frame(link_table(self._shown.project))

    @property
    def nodes(self) -> pd.DataFrame:
        """As in a .nodes.csv export, but of the network in view alone."""
        with _as_value_errors():
            return as_frame(node_table(self._shown))

    @property
    def study(self) -> pd.DataFrame | None:
        """The numbers of the study, if one was asked for."""
        with _as_value_errors():
            return as_frame(chart.numbers) if (chart := self._shown.chart) else None

    def to_networkx(self) -> "nx.Graph[str]":
        """With the columns of `nodes` and `links` as attributes. Unknown values are left out."""
        import networkx as nx

        def known(row: dict[Any, Any]) -> dict[str, Any]:
            return {name: value for name, value in row.items() if value == value}

        graph: nx.Graph[str] = nx.Graph()
        graph.add_nodes_from((row.pop("id"), known(row)) for row in self.nodes.to_dict("records"))
        links = self.links.to_dict("records")
        graph.add_edges_from((row.pop("source"), row.pop("target"), known(row)) for row in links)
        return graph

    def export(self, path: str | os.PathLike[str], *more: str | os.PathLike[str]) -> list[str]:
        """Write all the files or none, each as its ending says. Returns notes on what went out."""
        result, files = self._result, [Path(each).expanduser() for each in (path, *more)]
        with _as_value_errors():
            if (
                isinstance(self._source, pd.DataFrame)
                and not result.export.origin
                and any(map(is_project, files))
            ):
                origin = frame_origin(self._source, ImportChoices())
                result = replace(result, export=replace(result.export, origin=origin))
            return result.write(files)

    @cached_property
    def _shown(self) -> Export:
        return guarded(self._result.export)


def _as_keywords(options: list[tuple[str, Any]]) -> str:
    grouped = {name: [value for own, value in options if own == name] for name, _ in options}
    return ", ".join(f"{n}={(v if len(v) > 1 else v[0])!r}" for n, v in grouped.items())


@contextmanager
def _as_value_errors() -> Iterator[None]:
    """With the options named as keywords."""
    try:
        yield
    except InputError as error:
        keywords = {flags_of(name)[0]: f"`{name}`" for name in OPTIONS}
        message = re.sub(r"--[a-z-]+", lambda flag: keywords.get(flag[0], flag[0]), str(error))
        raise ValueError(message) from None
