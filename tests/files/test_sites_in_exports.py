import json
import zipfile

import pandas as pd
import pytest

from coinnet_gui.core.errors import InputError
from coinnet_gui.files.writers.formats import FORMATS
from tests.files.exporting import awkward_analysis, export
from tests.support import IRIS, analyse, named_links, read

PACIFIC = """site,longitude,latitude,source,a,b,c
Ærø,178,-18,dig,5,1,1
=1+1,178,-18,,5,2,1
Tonga,184,-21,survey,4,1,2
lost,,,,5,1,2
"""
OTHERS = [
    "csv",
    "nodes.csv",
    "matrix.csv",
    "evidence.csv",
    "xlsx",
    "graphml",
    "gexf",
    "xgmml",
    "net",
    "html",
]


@pytest.fixture
def pacific(sheet):
    return analyse(read(sheet(PACIFIC), shape="table"), threshold="all", scale="none", layout="map")


def content_of(path):
    if path.suffix != ".xlsx":
        return path.read_bytes()
    with zipfile.ZipFile(path) as book:
        return b"".join(map(book.read, book.namelist()))


def test_geojson_has_points_and_lines_at_the_true_sites(pacific, tmp_path):
    collection = json.loads(export(pacific, tmp_path / "a.geojson", True).read_bytes())
    nodes, links = collection["features"][:4], collection["features"][4:]
    places = [node["geometry"] and node["geometry"]["coordinates"] for node in nodes]
    assert places == [[178, -18], [178, -18], [-176, -21], None]
    assert [node["properties"]["id"] for node in nodes] == ["Ærø", "=1+1", "Tonga", "lost"]
    assert [n["properties"].get("source_attribute") for n in nodes] == ["dig", None, "survey", None]
    facts = [link["properties"] for link in links]
    found = {frozenset((own["source"], own["target"])): own["weight"] for own in facts}
    assert found == named_links(pacific)
    across_the_date_line = [[[178, -18], [180, -19]], [[-180, -19], [-176, -21]]]
    assert [link["geometry"] for link in links[:3]] == [
        {"type": "LineString", "coordinates": [[178, -18], [178, -18]]},
        {"type": "MultiLineString", "coordinates": across_the_date_line},
        None,
    ]


def test_wkt_has_points_and_lines_as_the_file_gave_them(pacific, tmp_path):
    table = pd.read_csv(export(pacific, tmp_path / "a.wkt.csv", True), keep_default_na=False)
    assert list(table.feature) == ["node"] * 4 + ["link"] * 6
    assert list(table.WKT[1:4]) == ["POINT (178 -18)", "POINT (184 -21)", ""]
    assert list(table.WKT[5:7]) == ["LINESTRING (178 -18, 184 -21)", ""]
    assert list(table.id[:2]) == ["Ærø", "'=1+1"]
    assert list(table.target[4:7]) == ["'=1+1", "Tonga", "lost"]


def test_geojson_refuses_a_grid_and_points_to_wkt(awkward, tmp_path):
    with pytest.raises(InputError, match=r"in metres.*\.wkt\.csv"):
        export(awkward, tmp_path / "a.geojson", True)
    assert "POINT (654321 7654321)" in export(awkward, tmp_path / "a.wkt.csv", True).read_text(
        "utf-8"
    )


@pytest.mark.parametrize("ending", [".geojson", ".wkt.csv"])
def test_gis_formats_need_sites_and_leave_to_include_them(pacific, tmp_path, ending):
    assert FORMATS[ending].needs_sites
    with pytest.raises(InputError, match="Include site coordinates.*--coordinates"):
        export(pacific, tmp_path / f"a{ending}")
    with pytest.raises(InputError, match="needs site coordinates"):
        export(analyse(IRIS), tmp_path / f"a{ending}", True)


def test_every_other_data_format_is_checked_for_leaks():
    data = {e for e, each in FORMATS.items() if not (each.is_figure or each.needs_sites)}
    assert data == {".coinnet", *(f".{ending}" for ending in OTHERS)}


@pytest.mark.parametrize("ending", OTHERS)
@pytest.mark.parametrize(
    "settings", [{}, {"layout": "map", "colour": "easting", "size": "northing"}], ids=["fr", "map"]
)
def test_nothing_in_an_export_depends_on_where_the_sites_are(sheet, tmp_path, ending, settings):
    def moved(text):
        return sheet(text.replace("654321", "659999").replace("654325", "650000"))

    def exported(own_sheet):
        project = awkward_analysis(own_sheet, **settings)
        project = project.weighed(19)
        return content_of(export(project, tmp_path / f"a.{ending}"))

    here, there = exported(sheet), exported(moved)
    assert here == there
    assert b"654321" not in here


@pytest.mark.parametrize("ending", ["nodes.csv", "xlsx", "graphml", "gexf", "xgmml", "html"])
def test_site_coordinates_leave_on_request(awkward, tmp_path, ending):
    assert b"7654321" in content_of(export(awkward, tmp_path / f"a.{ending}", True))


def test_the_map_is_the_layout_on_request(sheet, tmp_path):
    path = export(awkward_analysis(sheet, layout="map"), tmp_path / "a.nodes.csv", True)
    table = pd.read_csv(path)
    assert list(table.x) == pytest.approx(list(table.easting))
