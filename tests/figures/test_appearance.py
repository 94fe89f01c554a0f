from itertools import combinations

import numpy as np
import pytest
from matplotlib.path import Path as Outline

from coinnet_gui.core.palettes import PALETTES
from coinnet_gui.data.dataset import Attribute
from coinnet_gui.figures.labels import place_labels
from coinnet_gui.figures.scene import scene_of
from coinnet_gui.project.columns import link_evidence
from coinnet_gui.project.names import community_names
from coinnet_gui.project.node_values import attribute_values, offered_values
from tests.support import IRIS, MUNSINGEN, SIMULATED, analyse, numbers, study, weighed


@pytest.fixture(scope="module")
def excavation():
    return weighed(SIMULATED, 199)


@pytest.mark.parametrize("use", ["colour", "symbol", "size"])
def test_anything_known_of_the_nodes_can_be_shown(excavation, use):
    for name in offered_values(excavation):
        scene = scene_of(excavation.variant(**{"symbol": "equal", use: name}))
        shown = {
            "colour": scene.colouring.colour,
            "symbol": scene.colouring.symbol,
            "size": scene.size,
        }
        assert len(np.unique(shown[use], axis=0)) > 1, name
        assert np.isfinite(scene.size).all()


def test_shape_can_show_something_else_than_colour(excavation):
    colouring = scene_of(excavation.variant(colour="true_group", symbol="phase")).colouring
    title, keys = colouring.symbol_keys
    phases = excavation.nodes.attribute("phase").texts
    assert title == "phase" and {key.symbol for key in colouring.keys} == {0}
    for key in keys:
        assert {
            f"{phase} ({np.sum(phases == phase)})"
            for phase in phases[colouring.symbol == key.symbol]
        } == {key.text}


def test_area_grows_in_step_with_the_value(excavation):
    area, finds = (
        scene_of(excavation.variant(size="finds")).size ** 2,
        excavation.builder.prepared.totals("rows"),
    )
    assert np.corrcoef(area, finds)[0, 1] == pytest.approx(1)


@pytest.mark.parametrize("name", PALETTES)
def test_no_two_keys_look_alike(excavation, name):
    colouring = scene_of(excavation.variant(colour="trench", palette=name)).colouring
    assert len({(key.colour, key.symbol) for key in colouring.keys}) == 14
    assert (np.ptp(colouring.colour, axis=1) == 0).all() == (name == "grey")


def test_links_can_show_their_support_and_be_cut_down_to_those_that_hold(excavation):
    columns = link_evidence(excavation)
    support = np.nan_to_num(columns["support"])
    strokes = scene_of(excavation.variant(link_width="support", link_opacity="support")).strokes
    assert all(
        (np.diff(each[np.argsort(support)]) >= 0).all() and np.ptp(each)
        for each in (strokes.width, strokes.opacity)
    )
    assert [scale.title for scale in strokes.scales][1] == "Support"
    kept = scene_of(excavation.variant(show_links="holding")).strokes
    holds = (columns["q_value"] <= 0.05) & (support >= 0.7)
    assert np.array_equal(kept.links.keys, excavation.links.keys[holds])
    assert kept.scales[-1].title.startswith(f"{holds.sum()} of 828 links")


def test_stale_evidence_is_never_drawn(excavation):
    scene = scene_of(
        excavation.variant(show_links="holding", colour="stability", link_width="support", seed=1)
    )
    assert len(scene.strokes.links) == 828 and scene.colouring.title == "Community"
    assert "stale" in scene.remark and "Support" not in [
        scale.title for scale in scene.strokes.scales
    ]


def test_outlines_enclose_their_communities(excavation):
    scene, layout = scene_of(excavation.variant(outlines=True)), excavation.layout
    assert sorted(len(group.members) for group in scene.groups) == [16, 20, 24, 26]
    for group in scene.groups:
        inside = Outline(group.outline(layout.xy, layout.radius)).contains_points(layout.xy)
        assert np.array_equal(np.flatnonzero(inside), group.members)


def test_a_name_follows_its_member():
    project = analyse(IRIS, community_names=(("1", "setosa"), ("5", "again")), threshold=0.5)
    for each in project, project.variant(threshold=0.2, seed=3):
        assert community_names(each) == {each.communities.group[0]: "setosa + again"}
    assert "setosa + again (50)" in [key.text for key in scene_of(project).colouring.keys]


@pytest.mark.parametrize(
    ("settings", "count"),
    [({"labels": "all"}, 150), ({"labels": "selected", "labelled": frozenset("19")}, 2), ({}, 0)],
)
def test_which_nodes_get_labels(settings, count):
    project = analyse(IRIS, **settings)
    xy = (project.layout.xy - project.layout.xy.min(0)) / np.ptp(
        project.layout.xy, axis=0
    ).max() * 700 + 90
    labels = place_labels(scene_of(project), xy, 4.0, (880, 880), lambda text, bold: 16.0, 10)
    assert len(labels) == count
    assert all(abs(a.x - b.x) >= 16 or abs(a.y - b.y) >= 9 for a, b in combinations(labels, 2))


def test_pinned_nodes_stay_put_and_draw_their_neighbours():
    free = analyse(MUNSINGEN)
    spot, neighbour = free.layout.xy[0] + (0, 30), free.links.adjacency[[0]].indices[0]
    pinned = analyse(MUNSINGEN, pins=((free.nodes.labels[0], *spot),))
    assert pinned.layout.xy[neighbour, 1] > free.layout.xy[neighbour, 1] + 3
    for each in pinned, pinned.variant(threshold=0.05), pinned.variant(measure="dice"):
        assert each.layout.xy[0].tolist() == spot.tolist()
    assert not pinned.variant(layout="circle").settings.style.pins


def test_phases_share_their_positions_and_split_the_nodes(excavation):
    chart = study("phases", excavation)
    assert {id(panel.marks[0].layout) for panel in chart.panels} == {id(excavation.layout)}
    phases, links, table = (
        excavation.nodes.attribute("phase").texts,
        excavation.links,
        numbers(chart),
    )
    assert table.nodes.tolist() == [24, 46, 16]
    assert table.links.tolist() == [
        np.sum((phases[links.source] == p) & (phases[links.target] == p)) for p in table.phase
    ]


@pytest.mark.parametrize(
    ("typed", "ordered"),
    [
        ("Late,Early,Middle,Late", "Early,Middle,Late"),
        ("Late Roman,Early Roman,Iron Age,Late Roman", "Iron Age,Early Roman,Late Roman"),
        ("IX,IVa,V,X,IX", "IVa,V,IX,X"),
        ("I,H,J,I", "H,I,J"),
        ("Stone,Stone,Bronze,Iron", "Stone,Bronze,Iron"),
        ("P10,P10,P9", "P9,P10"),
    ],
)
def test_phases_come_in_their_order(typed, ordered):
    attribute = Attribute("phase", np.array(typed.split(","), object))
    assert attribute_values(attribute).names == tuple(ordered.split(","))


def test_greys_do_not_repeat_once_shape_shows_something_else():
    keys = scene_of(analyse(MUNSINGEN, palette="grey", symbol="degree")).colouring.keys
    assert len({key.colour for key in keys}) == len(keys) > 6


def test_a_filter_that_hides_every_link_is_explained():
    assert "No link passes" in scene_of(weighed(IRIS, 19, show_links="holding")).remark
