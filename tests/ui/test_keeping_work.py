"""What was made by hand outlasts changes, saving and Reload, or the user is told."""

import pytest
from PySide6.QtCore import QPoint

from coinnet_gui.ui.exporting.methods_dialog import MethodsDialog
from coinnet_gui.ui.panels.names_dialog import NamesDialog
from tests.awkward_site import PHASES, site_text

PITS = [f"pit {number}" for number in range(1, 31)]


@pytest.fixture
def user(user, sheet):
    """With a typed T, a named community and a pinned node."""
    user.open(sheet(site_text(PITS, heading="phase")))
    user.type(user.dock.threshold.box, "0.31")
    user.click(user.looks("Groups").names_button)
    dialog = user.showing(NamesDialog)
    user.type(dialog.boxes[0], "Kitchen")
    user.type(user.window.finder, "pit 2")
    user.canvas.setFocus()
    user.press("P")
    user.press("Ctrl+0")
    return user


def work_of(user):
    legend = [key.text for key in user.scene.colouring.keys]
    pinned = user.scene.nodes.labels[user.scene.pinned].tolist()
    return user.dock.threshold.box.text(), legend, pinned, user.count("links")


def leave_out(user, label):
    user.type(user.window.finder, label)
    user.canvas.setFocus()
    user.press("Del")


def group_by(user, name):
    user.press("Ctrl+D")
    user.choose(user.window.choose_dialog.group_by, name)
    user.click(user.window.choose_dialog.close_button)


def test_a_change_and_its_reverse_lose_nothing(user):
    start = user.canvas.point_of(7)
    user.drag(user.canvas, start, start + QPoint(40, 25))
    before, xy = work_of(user), user.session.picture.layout.xy
    assert before[0] == "0.31" and "Kitchen (10)" in before[1] and before[2] == ["pit 2"]
    dock = user.dock
    for box, there, back in (
        (dock.nodes, "Types", "Contexts"),
        (dock.nodes, "Both", "Contexts"),
        (dock.measure, "Cosine", "Coincidence"),
        (dock.kind, "Presence", "Counts"),
        (dock.scale, "Presence", dock.scale.currentText()),
        (
            user.looks("Layout").arrangement,
            "Circle",
            user.looks("Layout").arrangement.currentText(),
        ),
        (None, "trench", "Nothing"),
    ):
        for text in there, back:
            user.choose(box, text) if box else group_by(user, text)
            assert (work_of(user) == before) == (text == back), text
        assert user.session.picture.layout.xy == pytest.approx(xy), there


def test_also_across_saving(user, tmp_path):
    before = work_of(user)
    user.press("Ctrl+J")
    user.press("Ctrl+S")
    user.name_file(tmp_path / "work.coinnet")
    user.open(tmp_path / "work.coinnet")
    assert len(user.scene.nodes) == 9 and not user.problem()
    user.press("Ctrl+J")
    assert work_of(user) == before


def test_leaving_out_and_restoring(user):
    before = work_of(user)
    ((anchor, _),) = user.session.settings.style.community_names
    leave_out(user, anchor)
    assert "Kitchen (9)" in work_of(user)[1] and work_of(user)[2] == ["pit 2"]
    leave_out(user, "pit 2")
    start = user.canvas.point_of(7)
    user.drag(user.canvas, start, start + QPoint(40, 25))
    user.press("Ctrl+D")
    user.click(user.window.choose_dialog.reset_button)
    assert work_of(user) == before


def test_reload_says_what_was_renamed(user, sheet):
    leave_out(user, "pit 30")
    ((anchor, _),) = user.session.settings.style.community_names
    renamed = [f"{pit}b" if pit in ("pit 30", "pit 2", anchor) else pit for pit in PITS]
    sheet(site_text(renamed, heading="phase"))
    for _ in range(2):
        user.press("Ctrl+R")
        assert "You left out “pit 30”" in user.problem() and "You pinned “pit 2”" in user.problem()
    assert any(text.startswith("Kitchen") for text in work_of(user)[1])
    user.answer("Forget")
    user.press("Ctrl+R")
    assert not user.problem() and len(user.scene.nodes) == 30


def test_a_renamed_attribute_costs_only_its_own_choices(user, sheet):
    before = work_of(user)
    user.choose(user.looks("Nodes").colour, "phase")
    sheet(site_text(PITS, PHASES, heading="period"))
    user.press("Ctrl+R")
    user.confirm()
    assert "no attribute “phase”" in user.problem()
    assert work_of(user) == before


def test_a_choice_that_was_set_aside_cannot_block_the_way_back(user, sheet):
    before = work_of(user)
    user.choose(user.looks("Nodes").colour, "phase")
    user.press("Ctrl+J")
    sheet(site_text(PITS, PHASES, heading="period"))
    user.press("Ctrl+R")
    user.press("Ctrl+J")
    assert "no attribute “phase”" in user.problem()
    assert work_of(user) == before


def test_the_methods_say_when_the_file_has_changed(user, sheet):
    sheet(site_text(PITS[:-1], heading="phase"))
    user.choose_from_menu(user.window.export_menu, "Methods")
    dialog = user.showing(MethodsDialog)
    assert "--checksum" in dialog.boxes[1].toPlainText()
    labels = dialog.findChildren(type(user.banner.message))
    assert any("no longer those in data.csv" in label.text() for label in labels)
    dialog.close()


def test_reload_says_when_numbered_rows_have_shifted(user, sheet):
    rows = ["1.5,2.5\n", "2.5,1.25\n", "0.5,3.5\n", "4.5,1.5\n"]
    user.open(sheet("a,b\n" + "".join(rows), "numbered.csv"))
    leave_out(user, "3")
    sheet("a,b\n" + "".join([*rows, "1.75,1.5\n"]), "numbered.csv")
    user.press("Ctrl+R")
    assert len(user.scene.nodes) == 4 and not user.problem()
    sheet("a,b\n" + "".join(rows[1:]), "numbered.csv")
    user.press("Ctrl+R")
    assert "hold other values now: “3”" in user.problem()
