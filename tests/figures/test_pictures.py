from itertools import combinations

import numpy as np
import pytest

from coinnet_gui.core.work import silent
from coinnet_gui.data.dataset import Attribute
from coinnet_gui.data.subset import Cuts, Subset
from coinnet_gui.figures import raster
from coinnet_gui.figures.colouring import MOST_KEYS, coloured
from coinnet_gui.figures.labels import place_labels
from coinnet_gui.figures.scene import scene_of
from coinnet_gui.project.node_values import attribute_values
from tests.support import IRIS, MUNSINGEN, analyse, links_of


def ink(start, end, width, size=(80, 60)):
    xy = np.array([start, end], float)
    return raster.link_density(
        links_of(2, [(0, 1)]), np.array([width]), np.ones(1), xy, size, silent
    )


@pytest.mark.parametrize("width", [0.2, 1, 3.5])
@pytest.mark.parametrize("end", [(70, 10), (70, 45), (15, 50), (10, 50)])
def test_a_line_lays_down_ink_for_its_area(end, width):
    length = np.hypot(end[0] - 10, end[1] - 10)
    assert ink((10, 10), end, width).sum() == pytest.approx(length * width, rel=0.03)


def test_lines_are_clipped_to_the_image():
    assert ink((-1e6, 30), (1e6, 30), 2).sum() == pytest.approx(160)
    assert ink((-50, -9), (200, -3), 2).sum() == ink((5, 5), (5, 5), 2).sum() == 0


def test_link_widths_stay_put_as_the_threshold_moves():
    loose, strict = (scene_of(analyse(IRIS, threshold=threshold)) for threshold in (0.3, 0.7))
    assert np.array_equal(loose.strokes.width[loose.links.weight > 0.7], strict.strokes.width)


def test_the_legend_counts_every_node_even_with_too_many_groups():
    texts = np.array([f"site {i % 40}" for i in range(100)] + [""], object)
    colouring = coloured(attribute_values(Attribute("site", texts)))
    assert len(colouring.keys) == MOST_KEYS + 1
    assert len({(key.colour, key.symbol) for key in colouring.keys}) == len(colouring.keys)
    for place, key in enumerate(colouring.keys):
        assert key.text.endswith(f"({np.sum(colouring.key_of_node == place)})")


def test_measured_attributes_get_a_ramp():
    numbers = np.array([0.5, 2.5, np.nan])
    assert coloured(attribute_values(Attribute("depth", numbers.astype(object), numbers))).ramp == (
        0.5,
        2.5,
    )


def test_labels_stay_on_the_page_and_off_each_other():
    project = analyse(MUNSINGEN)
    xy = project.layout.xy
    xy = (xy - xy.min(0)) / np.ptp(xy, axis=0).max() * 500 + 20
    labels = place_labels(scene_of(project), xy, 5.0, (540, 540), lambda text, bold: 40.0, 12)
    assert len(labels) > 50
    assert all(20 <= label.x <= 520 and 5 <= label.y <= 535 for label in labels)
    assert all(abs(a.x - b.x) >= 40 or abs(a.y - b.y) >= 10 for a, b in combinations(labels, 2))
    assert not any((np.abs(xy - (label.x, label.y)) < (20, 6)).all(1).any() for label in labels)


def test_colours_stay_put_when_a_category_is_left_out():
    subset = Subset(Cuts(by_value=(("species", frozenset({"setosa"})),)))
    whole, part = (scene_of(analyse(IRIS, colour="species", subset=s)) for s in (Subset(), subset))
    assert part.colouring.keys == whole.colouring.keys[1:]
    assert np.array_equal(part.colouring.colour, whole.colouring.colour[50:])
