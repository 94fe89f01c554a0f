"""Positions of every form are planted in the data, and every output is searched for them."""

import io
import re
import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from coinnet_gui.core.errors import InputError
from coinnet_gui.core.work import silent
from coinnet_gui.data.subset import Cuts, Subset
from coinnet_gui.files.readers.choices import ImportChoices
from coinnet_gui.files.readers.origin import Origin
from coinnet_gui.files.readers.source import Source
from coinnet_gui.files.saving.restoring import restore
from coinnet_gui.files.writers.export import Export
from coinnet_gui.files.writers.formats import CHART_FORMATS, FORMATS
from coinnet_gui.studies.registry import STUDIES
from coinnet_gui.studies.study import run_study
from tests.files.test_sites_in_exports import content_of
from tests.support import analyse, build, read

# Each form holds these digits once a site's own three have been put in. They are no other number's.
MARKS = [f"{n}" for n in (731, 584, 962, 417, 853, 296, 648, 175)]
FORMS = {
    "wkt": "POINT (8.4{0} 47.1{0})",
    "geojson": '{{"type": "Point", "coordinates": [8.4{0}, 47.1{0}]}}',
    "pair": "47.{0}, 8.{0}",
    "commas": "47,{0}; 8,{0}",
    "minutes": "47°11.{0}'N 8°27.{0}'E",
    "british": "SU {0} {0}",
    "mgrs": "32TMT{0}{0}",
    "utm": "32T 458{0} 5227{0}",
    "link": "https://maps.app.goo.gl/x{0}",
}
NUMBERS = {
    "p": [f"47.1{mark}" for mark in MARKS],
    "q": [f"8.4{mark}" for mark in MARKS[3:] + MARKS[:3]],
    "r": [f"458{mark}" for mark in MARKS],
    "s": [f"5227{mark}" for mark in MARKS[5:] + MARKS[:5]],
}
REMARK = "found at 47.1731, 8.4731 by the farmer"
PLACES = {name: [form.format(mark) for mark in MARKS] for name, form in FORMS.items()} | NUMBERS
PLANTED = re.compile(
    r"(?:(?<![\d.])(?:47[.,]1?|8[.,]4?|458|5227)|°11\.|SU |32TMT|gl/x)"
    f"(?:{'|'.join(MARKS)})(?!\\d\\d\\d\\d)"
)
TYPES = ["jar", "cup", "lid", "bowl"]
SITES = list("ABCDEFGH")
DATA = [e for e, each in FORMATS.items() if not (each.is_figure or each.needs_sites)]
DATA.remove(".coinnet")


def finds(repeats=1):
    counts = np.random.default_rng(3).poisson(2.0, (8 * repeats, 4)) * (np.arange(4) != 2) * 5
    counts[::2, 2] = 9
    return pd.DataFrame(counts, columns=TYPES)


def table(repeats=1, places=PLACES):
    labels = [f"{site}{n or ''}" for n in range(repeats) for site in SITES]
    described = {"site": labels, "phase": ["early", "late"] * 4 * repeats}
    described |= {name: cells * repeats for name, cells in places.items()}
    described["remark"] = [REMARK, *["none"] * (8 * repeats - 1)]
    return pd.concat([pd.DataFrame(described), finds(repeats)], axis=1)


def as_attributes(frame, *ids):
    """Every role is given, as in a saved project, and none is that of a coordinate."""
    role = dict.fromkeys(frame, "attribute") | dict.fromkeys(TYPES, "feature")
    return tuple((role | dict.fromkeys(ids or ["site"], "id")).items())


def opened(path, settings=None, **choices):
    project = analyse(read(path, **choices), **{"threshold": "all"} | (settings or {}))
    choices = ImportChoices(**choices)
    return Export(project, origin=Origin(Source.file(path), choices, choices))


def text_of(export, ending, folder, formats=FORMATS):
    formats[ending].write(export, out := io.BytesIO())
    (path := folder / f"out{ending}").write_bytes(out.getvalue())
    return re.sub(r"base64,[\w+/=]+", "", content_of(path).decode(errors="ignore"))


def outputs(export, folder):
    """Every data format, the figure, and each study's numbers."""
    found = {ending: text_of(export, ending, folder) for ending in (*DATA, ".svg")}
    found[".svg"] = " ".join(re.findall(r">([^<]+)<", found[".svg"]))
    for name, study in STUDIES.items():
        if name not in ("small-world", "scale-free") and not study.lacks(export.project):
            try:
                chart = run_study(study, export.project, {}).chart
                found[name] = text_of(replace(export, chart=chart), ".csv", folder, CHART_FORMATS)
            except InputError:
                continue
    assert len(found) > len(DATA) + 3
    return found


def leaks(export, folder):
    found = {name: PLANTED.search(text) for name, text in outputs(export, folder).items()}
    return {name: hit.string[hit.start() : hit.end() + 30] for name, hit in found.items() if hit}


def nodes_of(export, folder):
    return pd.read_csv(io.StringIO(text_of(export, ".nodes.csv", folder)), dtype=str)


def test_the_search_finds_every_form():
    assert all(PLANTED.search(cell) for cells in PLACES.values() for cell in cells)


def test_attributes_are_held_back_by_their_values(sheet, tmp_path):
    frame = table(2)
    settings = {
        "colour": "wkt",
        "size": "p",
        "symbol": "british",
        "step": ("pair", PLACES["pair"][1]),
        "community_names": (("A", "near 47.1731, 8.4731"), ("B", "South")),
        "subset": Subset(rows=Cuts(by_value=(("mgrs", frozenset(PLACES["mgrs"][6:7])),))),
    }
    export = opened(sheet(frame.to_csv(index=False)), settings, roles=as_attributes(frame))
    export = replace(export, project=export.project.weighed(19))
    assert leaks(export, tmp_path) == {}
    nodes = nodes_of(export, tmp_path)
    assert list(nodes)[:3] == ["id", "phase", "degree"] and "stability" in nodes
    assert list(nodes.id) == list(export.project.nodes.labels) and len(nodes) == 14
    assert set(frame) - set(nodes_of(replace(export, coordinates=True), tmp_path)) == {
        "site",
        *TYPES,
    }


@pytest.mark.parametrize(
    "ids", [["wkt"], ["pair"], ["p"], ["s"], ["site", "british"], ["r", "s"]], ids=str
)
def test_labels_that_are_positions_become_neutral(sheet, tmp_path, ids):
    frame = table()
    path, roles = sheet(frame.to_csv(index=False)), as_attributes(frame, *ids)
    labels = read(path, roles=roles).axis("rows").labels
    settings = {
        "subset": Subset(rows=Cuts(frozenset(labels[1:2]))),
        "link_back": True,
        "pins": ((labels[2], 1.0, 2.0),),
        "community_names": ((labels[0], "North"),),
    }
    export = opened(path, settings, roles=roles)
    assert leaks(export, tmp_path) == {}
    own, nodes = nodes_of(replace(export, coordinates=True), tmp_path), nodes_of(export, tmp_path)
    assert list(nodes.id) == [f"Place {n}" for n in (1, 3, 4, 5, 6, 7, 8, 2)]
    same = ["degree", "strength", "community", "community_name", "x", "y"]
    assert nodes[same].equals(own[same]) and nodes.community_name[0] == "North"
    links = pd.read_csv(io.StringIO(text_of(export, ".csv", tmp_path)))
    assert {*links.source, *links.target} == set(nodes.id)


@pytest.mark.parametrize("by", ["q", "s", "minutes"])
def test_groups_made_by_a_position_become_neutral(sheet, tmp_path, by):
    frame = table(2)
    subset = Subset(group_by=by).without("rows", PLACES[by][:1])
    export = opened(
        sheet(frame.to_csv(index=False)), {"subset": subset}, roles=as_attributes(frame)
    )
    assert leaks(export, tmp_path) == {}
    own, nodes = nodes_of(replace(export, coordinates=True), tmp_path), nodes_of(export, tmp_path)
    assert nodes.id.str.fullmatch(r"Location \d").all() and len(nodes) == 7
    assert nodes.strength.equals(own.strength) and set(own.id) == set(PLACES[by][1:])


@pytest.mark.parametrize("nodes", ["rows", "columns", "both"])
def test_a_catalogue_whose_units_or_types_are_positions(sheet, tmp_path, nodes):
    frame = table(places={"at": PLACES["utm"]}).melt("at", TYPES, "kind", "n")
    unit, kind = ("kind", "at") if nodes == "columns" else ("at", "kind")
    roles = (unit, "unit"), (kind, "type"), ("n", "count")
    export = opened(sheet(frame.to_csv(index=False)), {"nodes": nodes}, roles=roles)
    assert leaks(export, tmp_path) == {}


def test_positions_that_are_compared_as_categories(sheet, tmp_path):
    frame = table(2, {"at": PLACES["pair"]})
    roles = (*as_attributes(frame.drop(columns="at")), ("at", "category"))
    export = opened(sheet(frame.to_csv(index=False)), {"nodes": "columns"}, roles=roles)
    assert leaks(export, tmp_path) == {}
    assert list(nodes_of(export, tmp_path).id[3:5]) == ["bowl", "Column 5"]


def test_coordinates_that_are_compared_as_numbers(sheet, tmp_path):
    frame = table(places={name: NUMBERS[name] for name in "rs"})
    roles = tuple((dict(as_attributes(frame)) | {"r": "feature", "s": "feature"}).items())
    path = sheet(frame.to_csv(index=False))
    assert leaks(opened(path, {"kind": "counts"}, roles=roles), tmp_path) == {}
    with pytest.raises(InputError, match="“r” seems to say where the sites are"):
        text_of(opened(path, {"kind": "counts", "nodes": "both"}, roles=roles), ".csv", tmp_path)


def built(tmp_path, *arguments):
    paths = [tmp_path / f"out{ending}" for ending in DATA]
    assert build(*arguments, *(word for path in paths for word in ("-o", path))) == 0
    texts = (content_of(path).decode(errors="ignore") for path in paths)
    return re.sub(r"base64,[\w+/=]+", "", "".join(texts))


def test_a_joined_table_and_the_note_on_the_command_line(sheet, tmp_path, capsys):
    frame = table()
    main = sheet(frame[["site", *TYPES]].to_csv(index=False), "main.csv")
    stray = frame.iloc[:1].assign(site=PLACES["pair"][0])
    joined = sheet(pd.concat([frame, stray]).drop(columns=TYPES).to_csv(index=False), "more.csv")
    assert not PLANTED.search(built(tmp_path, main, "--join", joined))
    notes = capsys.readouterr().err
    assert "note: Attribute columns in the export: “phase”.\n" in notes
    assert re.search("note: Held back, .*“wkt”.*“s”, “remark”.\n", notes)
    assert PLANTED.search(built(tmp_path, main, "--join", joined, "--coordinates"))
    assert "Held back" not in capsys.readouterr().err


def test_a_graph_file_and_a_list_of_links(sheet, tmp_path):
    frame = table()
    export = opened(sheet(frame.to_csv(index=False)), roles=as_attributes(frame))
    text_of(replace(export, coordinates=True), ".graphml", tmp_path)
    graph = shutil.move(tmp_path / "out.graphml", tmp_path / "in.graphml")
    assert not PLANTED.search(built(tmp_path, graph))
    ends = pd.DataFrame({"source": PLACES["pair"][:-1], "target": PLACES["pair"][1:]})
    assert not PLANTED.search(built(tmp_path, sheet(ends.to_csv(index=False), "links.csv")))


def test_a_project_keeps_its_positions_and_its_exports_do_not(sheet, tmp_path):
    frame = table()
    export = opened(sheet(frame.to_csv(index=False)), roles=as_attributes(frame, "wkt"))
    text_of(export, ".coinnet", tmp_path)
    project = shutil.move(tmp_path / "out.coinnet", tmp_path / "work.coinnet")
    assert list(restore(project, silent).project.nodes.labels) == PLACES["wkt"]
    assert not PLANTED.search(built(tmp_path, project))


def test_ticks_release_a_doubtful_column_and_hold_an_ordinary_one(sheet, tmp_path):
    frame = table()
    export = opened(
        sheet(frame.to_csv(index=False)), {"colour": "phase"}, roles=as_attributes(frame)
    )
    export = replace(export, ticks={"remark": True, "phase": False})
    assert list(nodes_of(export, tmp_path))[:3] == ["id", "remark", "degree"]
    assert not any("early" in text_of(export, e, tmp_path).split("Method")[0] for e in DATA)


@pytest.mark.parametrize("form", ["wkt", "geojson", "pair", "commas"])
def test_a_place_column_gives_the_map_its_points(sheet, tmp_path, form):
    frame = table(places={form: PLACES[form]})
    main = sheet(frame[["site", *TYPES]].to_csv(index=False), "main.csv")
    joined = sheet(frame[["site", form]].to_csv(index=False), "more.csv")
    assert build(main, "--join", joined, "--coordinates", "-o", tmp_path / "a.geojson") == 0
    point = "8.4731,47.1731" if form in ("wkt", "geojson") else "8.731,47.731"
    assert f'"coordinates":[{point}]' in (tmp_path / "a.geojson").read_text()
    figure = tmp_path / "a.svg"
    assert build(main, "--join", joined, "--group-by", form, "--layout", "map", "-o", figure) == 0
    assert "Location 8" in figure.read_text()


def test_degrees_under_any_heading_are_mapped_as_degrees(sheet, tmp_path):
    frame = table(places={name: NUMBERS[name] for name in "pq"})
    main = sheet(frame[["site", *TYPES]].to_csv(index=False), "main.csv")
    joined = sheet(frame[["site", "p", "q"]].to_csv(index=False), "more.csv")
    assert build(main, "--join", joined, "--coordinates", "-o", tmp_path / "a.geojson") == 0
    assert '"coordinates":[8.4417,47.1731]' in (tmp_path / "a.geojson").read_text()
