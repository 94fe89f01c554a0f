from pathlib import Path

import numpy as np
import pytest

from coinnet_gui.core.work import silent
from coinnet_gui.files.readers.choices import ImportChoices
from coinnet_gui.files.readers.column import Column
from coinnet_gui.files.readers.formats import read_grid
from coinnet_gui.files.readers.framing import find_frame
from coinnet_gui.files.readers.places import find_places
from coinnet_gui.files.readers.source import Source

AWKWARD = Path(__file__).parent / "awkward"
ROWS = 30


def numbers(low, high, decimals=0, rows=ROWS):
    values = np.random.default_rng(abs(int(1000 * low + high))).uniform(low, high, rows)
    return [f"{value:.{decimals}f}" for value in values]


def counts(seed, rows=ROWS):
    return list(map(str, np.random.default_rng(seed).poisson(1.0, rows)))


def found(table, beside_counts=True):
    rows = len(next(iter(table.values())))
    if beside_counts:
        table = {**table, "jar": counts(1, rows), "cup": counts(2, rows), "lid": counts(3, rows)}
    columns = [
        Column.of(name, place, True, np.array(cells, object))
        for place, (name, cells) in enumerate(table.items())
    ]
    return [(dict(place.roles), place.certain) for place in find_places(columns)]


def found_in(name):
    choices = ImportChoices()
    grid = read_grid(Source.file(AWKWARD / name).loaded(), choices, silent)
    places = find_places(find_frame(grid, choices, silent).columns)
    return [(dict(place.roles), place.certain) for place in places]


LAT, LON = numbers(47.1, 47.4, 5), numbers(8.3, 8.7, 5)
EAST, NORTH = numbers(452_000, 471_000), numbers(5_221_000, 5_243_000)


def test_the_awkward_files():
    assert found_in("unknown_coordinates.csv") == [
        ({"geom": "place"}, True),
        ({"Länge": "x", "Breite": "y"}, True),
    ]
    assert found_in("xy_as_variables.csv") == [({"X": "x", "Y": "y"}, True)]
    assert found_in("catalogue_no_count.csv") == [({"Lon": "x", "Lat": "y"}, True)]


@pytest.mark.parametrize(
    ("table", "x"),
    [
        ({"a": LAT, "b": LON}, "b"),
        ({"a": numbers(135.2, 135.9, 4), "b": numbers(34.2, 34.9, 4)}, "a"),
        ({"a": [t.replace(".", ",") for t in LAT], "b": [t.replace(".", ",") for t in LON]}, "b"),
        ({"a": EAST, "b": NORTH}, "a"),
        ({"a": NORTH, "b": EAST}, "b"),
        ({"a": numbers(-760e3, -730e3, 1), "b": numbers(-1060e3, -1030e3, 1)}, "a"),
        ({"a": ["0", "", *LAT[2:]], "b": ["0", "NA", *LON[2:]]}, "b"),
        ({"Länge": LON, "Breite": LAT}, "Länge"),
        ({"x_utm32n": EAST, "y_utm32n": NORTH}, "x_utm32n"),
        ({"ddlat": numbers(-40, 60, 1), "ddlon": numbers(-170, 170, 1)}, "ddlon"),
        ({"POINT_X": numbers(1, 400, 2), "POINT_Y": numbers(1, 600, 2)}, "POINT_X"),
        ({"Долгота": numbers(30, 60, 1), "Широта": numbers(50, 60, 1)}, "Долгота"),
    ],
)
def test_a_pair_is_found_and_x_is_told_from_y(table, x):
    assert found(table) == [({name: "x" if name == x else "y" for name in table}, True)]


def test_several_pairs_side_by_side():
    swiss = {"e": numbers(2_670_000, 2_690_000), "f": numbers(1_220_000, 1_250_000)}
    places = found({"a": LAT, "b": LON, "c": EAST, "d": NORTH, "g": counts(4), **swiss})
    pairs = [{"b": "x", "a": "y"}, {"c": "x", "d": "y"}, {"e": "x", "f": "y"}]
    assert places == [(pair, True) for pair in pairs]


def test_a_position_that_repeats_with_its_site_is_certain():
    once = {"a": numbers(36, 55, 5, 10), "b": numbers(-8, 25, 5, 10)}
    assert found(once) == [({"b": "x", "a": "y"}, False)]
    assert found({name: 4 * cells for name, cells in once.items()})[0][1]


@pytest.mark.parametrize(
    "form",
    [
        "POINT (8.4{0} 47.1{0})",
        "SRID=2056;MultiPolygon(((26{0}00 12{0}00, 3 4)))",
        '{{"type": "Point", "coordinates": [8.4{0}, 47.1{0}]}}',
        "47.{0}, 8.{0}",
        "(47,{0}; 8,{0})",
        "-33.{0} 151.{0}",
        "47°11'{1}\"N 8°27'{1}\"E",
        "47° 11.{0}′",
        "47 11 {1} N",
        "47.{0}N",
        "SU {0} {0}",
        "TQ{0}{0}",
        "N {0} {0}",
        "32T 458{0} 5227{0}",
        "683{0}/247{0}",
        "32TMT{0}{0}",
        "8FVC9G8F+6{2}",
        "https://maps.app.goo.gl/a{2}",
        "https://www.openstreetmap.org/#map=17/{0}",
    ],
)
def test_a_position_in_one_text(form):
    cells = [form.format(*each) for each in ((123, 12, "W"), (407, 35, "X"), (961, 58, "C"))]
    assert found({"a": [*cells, ""]}) == [({"a": "place"}, True)]


@pytest.mark.parametrize(
    "cells",
    [
        ["Point (2)", "Point (broken)", "Polygon 3"],
        ["SU 1201", "SU 1340", "SU 2077"],
        ["NM104233", "NM104234", "NM104240"],
        ["N100 E200", "N102 E200", "N104 E204"],
        ["12.03.2019", "2019-03-14", "10:12:55"],
        ["1200-1350", "875/950", "3400 ± 35"],
        ["12.5 x 3.2", "1.01", "4.10.2"],
        ["0.25, 0.75", "0.10, 0.40", "0.33, 0.52"],
        ["N 45° E", "120°", "NW-SO"],
        ["https://doi.org/10.2458/56.17918", "doi:10.2458/55.16305"],
        ["12, 14", "101, 102", "3,4,5"],
    ],
)
def test_other_text_is_no_position(cells):
    assert found({"a": cells}) == []


@pytest.mark.parametrize(
    "table",
    [
        {"Länge": numbers(20, 80, 1), "Breite": numbers(8, 30, 1)},
        {"a": numbers(20, 80, 2), "b": numbers(8, 30, 2)},
        {"c": [f"{np.float32(t):.8f}" for t in numbers(55, 56, 1)]}
        | {"d": [f"{np.float32(t):.8f}" for t in numbers(21, 22, 1)]},
        {"SiO2": numbers(65, 66, 4), "Al2O3": numbers(15, 16, 4)},
        {"206Pb/204Pb": numbers(18.2, 18.9, 4), "207Pb/204Pb": numbers(15.5, 15.7, 4)},
        {"a": numbers(18.2, 18.9, 4), "b": numbers(15.5, 15.7, 4), "c": numbers(38, 39, 4)}
        | {"d": numbers(2.05, 2.11, 4)},
        {f"band {n}": numbers(40, 41 + n / 100, 5) for n in range(9)},
        {f"peak {n}": numbers(300e3, 320e3 + n) for n in range(9)},
        {"d13C": numbers(-21, -19, 2), "d15N": numbers(8, 10, 2)},
        {"a": numbers(-3, 3, 6), "b": numbers(-2, 2, 6)},
        {"a": numbers(0, 1, 6), "b": numbers(0.2, 0.9, 6)},
        {"from": (ages := numbers(110e3, 130e3)), "to": [str(int(a) + 2500) for a in ages]},
        {"from": numbers(900, 1000), "to": numbers(1100, 1200)},
        {"Si": numbers(250e3, 290e3), "Al": numbers(101e3, 120e3)},
        {name: counts(seed) for seed, name in enumerate("VWXY", 5)},
        {"Type X": counts(5), "Type Y": counts(6)},
        {"Long bone": counts(5), "Lat. phalanx": counts(6)},
        {name: counts(seed) for seed, name in enumerate(("North", "East", "South", "West"), 5)},
    ],
    ids="-".join,
)
def test_ordinary_pairs_raise_no_doubt(table):
    assert found(table) == []


def test_two_columns_with_nothing_to_contrast_are_only_a_doubt():
    assert found({"a": LAT, "b": LON}, beside_counts=False) == [({"b": "x", "a": "y"}, False)]
    assert found({"X": counts(5), "Y": counts(6)}) == [({"X": "x", "Y": "y"}, False)]
