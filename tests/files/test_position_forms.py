"""Positions with units, words or several columns, under headings that say nothing."""

import numpy as np
import pandas as pd
import pytest

from coinnet_gui.data.geography import coordinates_of
from tests.files.test_private_sites import as_attributes, finds, nodes_of, opened
from tests.support import read

A = 731, 584, 962, 417, 853, 296, 648, 175
B = A[3:] + A[:3]
MINUTES = [11, 54, 7, 20, 43, 0, 38, 29]
ANGLES = [[47] * 7 + [46], MINUTES, MINUTES[::-1], [8] * 8, MINUTES[3:] + MINUTES[:3], MINUTES]


def cells(form):
    return [form.format(a=a, b=b) for a, b in zip(A, B, strict=True)]


def table(columns, names="pqrstu"):
    named = dict(zip(names, (cells(c) if isinstance(c, str) else c for c in columns), strict=False))
    described = {"site": list("ABCDEFGH"), "phase": ["early", "late"] * 4} | named
    return pd.concat([pd.DataFrame(described), finds()], axis=1), set(named)


def exported(frame, sheet, folder, *ids):
    path = sheet(frame.to_csv(index=False))
    return nodes_of(opened(path, roles=as_attributes(frame, *ids)), folder)


POSITIONS = {
    "Russian": ["47.1{a} с.ш. 8.4{b} в.д."],
    "Chinese": ["北纬35.{a}度 东经112.{b}度"],
    "Hungarian": ["é. sz. 47,{a} k. h. 18,{b}"],
    "one remark": [["none"] * 7 + ["mound at 47.1932 Nord und 8.4511 Ost, ploughed"]],
    "metres": ["458{a} m", "5227{b} m"],
    "metres, grouped": ["O 458 {a} м", "W 5 227 {b} м"],
    "metres in one cell": ["458{a} m Ost, 5227{b} m Nord"],
    "degrees with words": ["47.1{a} pn.", "8.4{b} wsch."],
    "kilometres": ["458.{a}", "5227.{b}"],
    "kilometres with a unit": ["681,{a} km", "221,{b} km"],
    "kilometres in one cell": ["681.{a}/221.{b}"],
    "square first": ["SU", "1{a}", "0{b}"],
    "square last": ["{a}", "{b}", ["TL", "TQ"] * 4],
    "Irish square": ["N", "12{a}", "56{b}"],
    "square and digits": ["SU", "1{a}5{b}"],
    "geohash": [
        [
            f"u0qj{end}"
            for end in ["c8x2k", "b7mme", "9zr4t", "kp0dw", "e3vhn", "sy61g", "2qfub", "tw5jc"]
        ]
    ],
    "short geohash": [[f"gcp{end}" for end in ["vj", "uv", "u7", "sz", "eb", "g4", "yk", "wm"]]],
    "degrees, minutes, seconds": ANGLES,
    "degrees, minutes": [
        "47",
        [f"{m}.25" for m in MINUTES],
        "8",
        [f"{m}.5" for m in MINUTES[::-1]],
    ],
}
OTHERS = {
    "weights": ["458{a} g", "5227{b} g"],
    "ages": ["41{a} BP", "52{b} BP"],
    "record numbers": ["AB-458{a}", "AB-522{b}"],
    "ratios": ["0.70{a} to 0.71{b}"],
    "errors": ["12.{a} ± 1.{b}"],
    "sizes": ["{a}.5", "{b}.25"],
    "area and sizes": [["A", "B"] * 4, "{a}", "{b}"],
    "codes": ["tr{a}b"],
    "small counts": [MINUTES[n:] + MINUTES[:n] for n in range(6)],
}


@pytest.mark.parametrize("form", POSITIONS)
def test_a_position_is_held_back(sheet, tmp_path, form):
    frame, names = table(POSITIONS[form])
    nodes = exported(frame, sheet, tmp_path)
    assert names.isdisjoint(nodes) and "phase" in nodes


@pytest.mark.parametrize("form", OTHERS)
def test_other_numbers_go_out(sheet, tmp_path, form):
    frame, names = table(OTHERS[form])
    assert names <= set(exported(frame, sheet, tmp_path))


@pytest.mark.parametrize("form", ["Russian", "metres", "kilometres in one cell", "geohash"])
def test_such_labels_are_replaced(sheet, tmp_path, form):
    frame, names = table(POSITIONS[form])
    nodes = exported(frame, sheet, tmp_path, "p")
    assert list(nodes.id) == [f"Place {n}" for n in range(1, 9)] and names.isdisjoint(nodes)


@pytest.mark.parametrize(
    ("names", "order"),
    [
        ("LatD LatM LatS LonD LonM LonS", range(6)),
        ("Latitude min sec Longitude min2 sec2", range(6)),
        ("lat_deg lon_deg lat_min lon_min lat_sec lon_sec", (0, 3, 1, 4, 2, 5)),
        ("LatD LatM LonD LonM", (0, 1, 3, 4)),
    ],
)
def test_parts_of_an_angle_are_private_and_make_no_map(sheet, names, order):
    frame, names = table([ANGLES[n] for n in order], names.split())
    rows = read(sheet(frame.to_csv(index=False))).axis("rows")
    assert {each.name for each in rows.attributes if each.coordinate == "place"} == names
    assert coordinates_of(rows) is None


def test_decimal_degrees_beside_the_parts_make_the_map(sheet):
    lat, lon = (np.dot([1, 1 / 60, 1 / 3600], ANGLES[n : n + 3]).round(5) for n in (0, 3))
    names = ["LatD", "LatM", "LatS", "Latitude", "LonD", "LonM", "LonS", "Longitude"]
    frame, names = table([*ANGLES[:3], lat, *ANGLES[3:], lon], names)
    rows = read(sheet(frame.to_csv(index=False))).axis("rows")
    assert {each.name for each in rows.attributes if each.coordinate} == names
    assert [each.name for each in coordinates_of(rows)] == ["Longitude", "Latitude"]
