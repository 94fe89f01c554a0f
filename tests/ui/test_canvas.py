import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from coinnet_gui.ui.canvas.legend import MARGIN
from tests.ui.user import LEFT, PLAIN

SHIFT = Qt.KeyboardModifier.ShiftModifier
CORNER = QPoint(4, 4)


@pytest.fixture
def surface(user):
    user.open_example("iris.csv")
    return user.canvas.viewport()


def near(one, other):
    return (one - other).manhattanLength() <= 3


@pytest.mark.parametrize(("theme", "paper"), [("Light", "#ffffff"), ("Dark", "#171a1f")])
def test_nodes_are_painted_where_they_are_said_to_be(user, surface, theme, paper):
    user.choose_from_menu(user.window.theme_menu, theme)
    image = surface.grab().toImage()
    colours = [image.pixelColor(user.canvas.point_of(node)).name() for node in (0, 60, 120)]
    assert colours == ["#1478b8", "#e69f00", "#009e73"]
    assert image.pixelColor(CORNER).name() == paper


def test_pan_zoom_and_fit(user, surface):
    point_of = user.canvas.point_of
    home, other = point_of(0), point_of(100)
    user.drag(surface, CORNER, CORNER + QPoint(50, 30))
    assert near(point_of(0), home + QPoint(50, 30))
    spot = QPointF(point_of(0))
    wheel = QWheelEvent(
        spot,
        spot,
        QPoint(),
        QPoint(0, 360),
        Qt.MouseButton.NoButton,
        PLAIN,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(surface, wheel)
    user.wait()
    assert near(point_of(0), spot.toPoint())
    assert (point_of(100) - point_of(0)).manhattanLength() > 1.5 * (other - home).manhattanLength()
    user.press("Ctrl+0")
    assert near(point_of(0), home)


def test_click_shift_click_and_rubber_band(user, surface):
    user.click(surface, user.canvas.point_of(0))
    assert user.selected == ["1"]
    assert "setosa" in user.window.workspace.inspector.toPlainText()
    user.click(surface, user.canvas.point_of(70), SHIFT)
    assert user.selected == ["1", "71"]
    user.click(surface, CORNER)
    assert user.selected == []
    user.drag(surface, CORNER, surface.rect().bottomRight(), SHIFT)
    assert len(user.selected) == 150
    user.press("Esc")
    assert user.selected == []


def test_a_dragged_node_stays_put_and_is_exported_there(user, surface, tmp_path):
    before, fixed = user.canvas.frame.layout.xy, user.canvas.point_of(1)
    user.drag(surface, user.canvas.point_of(0), QPoint(30, 30))
    assert near(user.canvas.point_of(0), QPoint(30, 30))
    assert near(user.canvas.point_of(1), fixed)
    user.choose(user.window.workspace.appearance.colour, "Community")
    user.export("Nodes", tmp_path / "a.nodes.csv")
    exported = pd.read_csv(tmp_path / "a.nodes.csv")[["x", "y"]].to_numpy()
    assert np.flatnonzero(abs(exported - before).max(1) > 1e-5).tolist() == [0]
    user.press("F5")
    assert np.array_equal(user.canvas.frame.layout.xy, before)


def test_hover_and_inspector_show_labels_as_typed(user, sheet):
    user.open(sheet("id,a,b,note\n$5 & <b>,1,0,<i>\nq,1,2,plain\nr,0,3,plain\n"))
    surface, spot = user.canvas.viewport(), user.canvas.point_of(0)
    QTest.mouseMove(surface, spot)
    user.wait_for(QToolTip.text)
    assert "$5 &amp; &lt;b&gt;" in QToolTip.text()
    user.click(surface, spot)
    assert {"$5 & <b>", "<i>"} <= set(user.window.workspace.inspector.toPlainText().split("\n"))


def test_find_ignores_case_and_accents_and_goes_to_the_node(user, sheet):
    user.open(sheet("id,a,b\nMünsingen,1,0\nMunsingen Rain,1,2\nr,0,3\n"))
    user.press("Ctrl+F")
    assert user.window.finder.hasFocus()
    user.type(user.window.finder, "MUNS")
    assert len(user.selected) == 2
    user.type(user.window.finder, "munsingen")
    assert user.selected == ["Münsingen"]
    assert near(user.canvas.point_of(0), user.canvas.rect().center())


def test_a_legend_key_selects_its_nodes(user, surface):
    legend = user.window.workspace.network.legend
    item = next(item for item in legend.items if item.text.startswith("virginica"))
    QTest.mouseClick(legend, LEFT, PLAIN, QPoint(int(MARGIN + item.x + 5), int(item.y)))
    user.wait()
    assert user.selected == [str(label) for label in range(101, 151)]


@pytest.mark.animated
def test_the_network_glides_to_its_new_layout(user, surface):
    frames = []
    user.canvas.framed.connect(lambda: frames.append(user.canvas.frame))
    user.type(user.dock.threshold.box, "0.3")
    gaps = [abs(frame.layout.xy - frames[-1].layout.xy).max() for frame in frames]
    assert len(set(gaps)) > 2
    assert not frames[-1].gliding
