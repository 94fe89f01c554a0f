import json

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy import stats
from scipy.spatial.distance import pdist, squareform

from coinnet_gui.core.errors import InputError
from coinnet_gui.figures.scene import scene_of
from coinnet_gui.files.readers.backdrops import read_backdrop
from tests import naive
from tests.support import SIMULATED, analyse, build, read, study

CITIES = "site,longitude,latitude,a,b\nRome,12.4964,41.9028,1,0\nAthens,23.7275,37.9838,1,1\n"


def all_apart(layout):
    return pdist(layout.xy).min() > 2 * layout.radius


def test_nodes_on_one_point_are_fanned_out_near_it():
    layout = analyse(SIMULATED, layout="map").layout
    assert len(np.unique(layout.sites, axis=0)) == 14 and all_apart(layout)
    assert np.hypot(*(layout.xy - layout.sites).T).max() < 8 * layout.radius


def test_site_as_contexts_are_all_visible(reference_data):
    layout = analyse(reference_data / "site_a_catalogue.csv", layout="map").layout
    assert len(np.unique(layout.sites, axis=0)) == 65 and all_apart(layout)


def test_degrees_become_true_distances(sheet):
    project = analyse(sheet(CITIES + "Lost,,,0,1\n"), layout="map")
    # The great circle from Rome to Athens is 1,051 km.
    assert project.geography.distances(np.arange(2))[0, 1] == pytest.approx(1_051_000, rel=0.002)
    rome, athens, lost = project.layout.xy
    assert np.hypot(*(rome - athens)) == pytest.approx(1_051_000, rel=0.005)
    assert rome[0] < athens[0] and lost[1] < athens[1] < rome[1]
    scene = scene_of(project)
    assert scene.ground.scale_bar(260_000) == (200_000, "200 km")
    assert scene.notes == ("Below the map: 1 node without coordinates",)


def test_sites_across_the_date_line_stay_together(sheet):
    sites = analyse(
        sheet("site,lon,lat,a,b\nW,179.5,0,1,0\nE,-179.5,0,1,1\n"), layout="map"
    ).layout.xy
    assert sites[1, 0] - sites[0, 0] == pytest.approx(111_195, rel=0.001)


def test_a_map_needs_fitting_coordinates(sheet, capsys):
    assert build(sheet("id,a,b\np,1,0\nq,1,1\n"), "--layout", "map") == 2
    assert "needs site coordinates" in capsys.readouterr().err
    assert build(SIMULATED, "--layout", "map", "--map-unit", "degrees") == 2
    assert "too large" in capsys.readouterr().err


def test_the_maps_positions_are_exported_only_on_request(tmp_path):
    def exported(*options):
        assert build(SIMULATED, *options, "-o", tmp_path / "a.nodes.csv") == 0
        return pd.read_csv(tmp_path / "a.nodes.csv")

    pd.testing.assert_frame_equal(exported("--layout", "map"), exported())
    asked = exported("--layout", "map", "--coordinates")
    assert np.abs(asked.x - asked.easting).max() < 5


def test_the_mantel_test_finds_a_trend_and_no_other(sheet):
    generator = np.random.default_rng(0)
    sites = generator.uniform(0, 5000, (40, 2))
    values = np.column_stack([sites / 1500, np.zeros(40)]) + generator.normal(size=(40, 3))
    for places, verdict in (sites, "Nearer nodes"), (sites[::-1], "no clear tie"):
        table = pd.DataFrame(np.hstack([places, values]), columns=["easting", "northing", *"abc"])
        path = sheet(table.add_prefix("n", axis=0).to_csv(index_label="id"))
        text = study("distance", analyse(read(path), scale="none", measure="euclidean")).text
        rho = stats.spearmanr(
            pdist(places), squareform(naive.similarities(values, "euclidean"), checks=False)
        )
        assert verdict in text and f"correlation {rho.statistic:.2f}" in text


@pytest.fixture
def plan(tmp_path):
    """Red to the north-west of (150, 120), and white elsewhere."""
    pixels = np.full((80, 200, 3), 255, np.uint8)
    pixels[:40, :100, 1:] = 0
    Image.fromarray(pixels).save(tmp_path / "plan.png")
    (tmp_path / "plan.pgw").write_text("1\n0\n0\n-1\n50,5\n159,5\n")
    return tmp_path / "plan.png"


def test_an_image_lies_where_its_world_file_says(plan, tmp_path):
    assert read_backdrop(plan).corners.tolist() == [[50, 160], [250, 160], [50, 80]]
    assert (
        build(
            SIMULATED,
            "--backdrop",
            plan,
            "--no-legend",
            "--labels",
            "none",
            "-o",
            tmp_path / "a.png",
        )
        == 0
    )
    image = np.asarray(Image.open(tmp_path / "a.png")).astype(int)
    red = (image[..., 0] > 250) & (abs(image[..., 1] - 115) < 5) & (abs(image[..., 2] - 115) < 5)
    xy = analyse(SIMULATED, layout="map").layout.xy
    scale = 0.955 * image.shape[1] / np.ptp(xy[:, 0])
    east, north = (np.array([150, 120]) - (xy.min(0) + xy.max(0)) / 2) * scale
    rows, columns = np.nonzero(red)
    assert columns.max() == pytest.approx(image.shape[1] / 2 + east, abs=8)
    assert rows.max() == pytest.approx(image.shape[0] / 2 - north, abs=8)


def test_every_kind_of_geojson_geometry_is_read(sheet, tmp_path):
    ring = [[100, 100, 7], [150, 100, 7], [150, 130, 7], [100, 100, 7]]
    shapes = {
        "Point": ring[0],
        "MultiPoint": ring[:2],
        "LineString": ring,
        "Polygon": [ring, ring],
        "MultiPolygon": [[ring]],
    }
    geometries = [{"type": kind, "coordinates": places} for kind, places in shapes.items()]
    parts = [{"type": "GeometryCollection", "geometries": geometries}, None]
    features = [{"type": "Feature", "geometry": part, "properties": {}} for part in parts]
    path = sheet(json.dumps({"type": "FeatureCollection", "features": features}), "plan.geojson")
    assert [len(line) for line in read_backdrop(path).lines] == [1, 1, 1, 4, 4, 4, 4]
    assert build(SIMULATED, "--backdrop", path, "-o", tmp_path / "a.pdf") == 0


def test_a_bad_backdrop_is_explained(plan, sheet, capsys):
    assert build(sheet(CITIES), "--backdrop", plan) == 2
    assert "same coordinates as the sites" in capsys.readouterr().err
    for path, cause in (
        (sheet("[1]", "a.geojson"), "not valid GeoJSON"),
        (sheet("{}", "b.json"), "no points"),
        (sheet(plan.read_bytes(), "lone.png"), "lone.pgw"),
        (sheet("no image", "plan.png"), "not a PNG"),
    ):
        with pytest.raises(InputError, match=cause):
            read_backdrop(path)


def test_a_hemispheres_letter_is_not_taken_for_north(sheet):
    table = sheet("id,x_utm32n,y_utm32n,a,b\np,412000,5500000,1,0\nq,415000,5501000,1,1\n")
    assert analyse(table).geography.sites.tolist() == [[412000, 5500000], [415000, 5501000]]
