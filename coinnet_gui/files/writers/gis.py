"""Nodes as points and links as lines, at the sites themselves and not where a map draws them."""

import math
from collections.abc import Iterator, Mapping
from typing import IO, Any

import msgspec
import numpy as np

from ...core.errors import InputError
from ...data.geography import Geography
from ...data.listings import NodeColumn
from ...project.columns import link_columns
from .csv_tables import field, label_fields, line, mark_encoding, next_cell, words_in
from .export import Export
from .privacy import HOW_TO_ASK
from .rows import blocks, columns_avoiding, link_blocks, node_rows, value_texts

Point = list[float]


def write_geojson(export: Export, out: IO[bytes]) -> None:
    geography = _geography(export)
    if geography.unit != "degrees":
        raise InputError(
            f"GeoJSON holds only longitude and latitude, and these sites are in {geography.unit}. "
            "Export them as .wkt.csv, which QGIS reads in any coordinate system."
        )
    out.write(b'{"type":"FeatureCollection","features":[')
    for number, feature in enumerate(_features(export, geography)):
        out.write((b",\n" if number else b"\n") + msgspec.json.encode(feature))
    out.write(b"\n]}\n")


def write_wkt(export: Export, out: IO[bytes]) -> None:
    project, sites = export.project, _geography(export).sites
    spots = [x and f"{x} {y}" for x, y in zip(*map(value_texts, sites.T), strict=True)]
    columns, of_links = _node_columns(export), _link_names(export)
    mark_encoding(words_in(columns), out)
    out.write(line(["WKT", "feature", *(field(column.name) for column in columns), *of_links]))
    for spot, row in zip(spots, node_rows(columns, field, project.progress), strict=True):
        out.write(line([spot and f"POINT ({spot})", "node", *row, *[""] * len(of_links)]))
    names, blanks, links = label_fields(project), "," * len(columns), project.links
    for block in link_blocks(project, names, next_cell):
        for link, a, b, weight, evidence in block:
            start, end = spots[links.source[link]], spots[links.target[link]]
            shape = start and end and f'"LINESTRING ({start}, {end})"'
            out.write(f"{shape},link{blanks},{a},{b},{weight!r}{evidence}\n".encode())


def _geography(export: Export) -> Geography:
    geography = export.project.geography
    if not export.coordinates:
        raise InputError(
            "A GIS file shows where the sites are, and that is left out unless you ask for it. "
            + HOW_TO_ASK
        )
    return geography


def _link_names(export: Export) -> list[str]:
    return ["source", "target", *link_columns(export.project)]


def _node_columns(export: Export) -> list[NodeColumn]:
    """Nodes and links share one table. A GIS could mistake the layout's x and y for the site."""
    columns = columns_avoiding(export, ["WKT", "feature", *_link_names(export)])
    return [column for column in columns if column.name not in ("x", "y")]


def _features(export: Export, geography: Geography) -> Iterator[dict[str, Any]]:
    project, (east, north) = export.project, geography.sites.T
    east = np.where(np.abs(east) > 180, east - np.copysign(360, east), east)
    points: list[Point] = np.column_stack([east, north]).tolist()
    known, links, labels = (~np.isnan(east)).tolist(), project.links, project.nodes.labels

    def properties(kind: str, columns: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
        count = len(links if kind == "link" else labels)
        for part in blocks(count, 2 * len(columns), f"Writing {kind}s", project.progress):
            for row in zip(*(values[part].tolist() for values in columns.values()), strict=True):
                cells = zip(columns, row, strict=True)
                yield {"feature": kind} | {n: v for n, v in cells if v == v and v != ""}

    of_nodes = {column.name: column.values for column in _node_columns(export)}
    for node, facts in enumerate(properties("node", of_nodes)):
        point = {"type": "Point", "coordinates": points[node]} if known[node] else None
        yield {"type": "Feature", "geometry": point, "properties": facts}
    of_links = {"source": links.source, "target": links.target, **link_columns(project)}
    for facts in properties("link", of_links):
        a, b = facts["source"], facts["target"]
        facts.update(source=labels[a], target=labels[b])
        shape = _line(points[a], points[b]) if known[a] and known[b] else None
        yield {"type": "Feature", "geometry": shape, "properties": facts}


def _line(start: Point, end: Point) -> dict[str, Any]:
    """The short way round, cut in two where that crosses the date line (RFC 7946, 3.1.9)."""
    if abs(start[0] - end[0]) <= 180:
        return {"type": "LineString", "coordinates": [start, end]}
    edge, before, after = math.copysign(180, start[0]), 180 - abs(start[0]), 180 - abs(end[0])
    north = start[1] + (end[1] - start[1]) * before / (before + after or 1)
    parts = [[start, [edge, north]], [[-edge, north], end]]
    return {"type": "MultiLineString", "coordinates": parts}
