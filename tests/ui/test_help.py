import re
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QSlider,
    QWidget,
)

from coinnet_gui import __version__
from coinnet_gui.cli.build import build_parser
from coinnet_gui.ui.help.manual import FOLDER, PAGES, Manual, anchor_of
from coinnet_gui.ui.help.topics import TOPIC
from tests.support import IRIS

ROOT = Path(__file__).parents[2]


def exists(topic, beside):
    name, _, anchor = topic.partition("#")
    page = beside.parent / name if name else beside
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8")) if anchor else []
    return page.exists() and (not anchor or anchor in map(anchor_of, headings))


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(FOLDER.glob("*.md"))], ids=lambda page: page.name
)
def test_every_link_and_option_in_the_docs_exists(page):
    text = page.read_text("utf-8")
    assert [link for link in re.findall(r"]\(([^)]+)\)", text) if not exists(link, page)] == []
    known = {*build_parser()._option_string_actions, "--self-test", "--version"}
    assert set(re.findall(r"(?<![\w#-])--[a-z][a-z-]+", text)) <= known


def test_every_option_is_in_the_manual():
    text = "".join((FOLDER / page).read_text("utf-8") for page in PAGES)
    by_role = {
        "--id",
        "--feature",
        "--category",
        "--source",
        "--target",
        "--weight",
        "--attribute",
        "--x",
        "--y",
        "--ignore",
    }
    options = (action.option_strings for action in build_parser()._actions[2:])
    assert [
        names for names in options if not any(name in text or name in by_role for name in names)
    ] == []


def test_the_version_is_the_same_everywhere():
    assert f"\nversion: {__version__}\n" in (ROOT / "CITATION.cff").read_text()
    assert f"\n## {__version__}\n" in (ROOT / "CHANGELOG.md").read_text()


def test_f1_opens_the_page_of_the_panel_in_use(user):
    user.press("F1")
    manual = user.showing(Manual)
    assert "ten minutes" in manual.page.toPlainText()
    user.open_example("iris.csv")
    topics = {each.property(TOPIC) for each in user.window.findChildren(QWidget)} - {None}
    assert len(topics) > 7 and all(exists(topic, FOLDER / PAGES[0]) for topic in topics)
    manual.close()
    user.dock.threshold.box.setFocus()
    user.press("F1")
    assert manual.page_name == "choosing.md" and manual.page.verticalScrollBar().value() > 0
    user.type(manual.finder, "flukes")
    assert (manual.page_name, manual.page.textCursor().selectedText()) == ("evidence.md", "flukes")
    manual.close()
    user.drop(IRIS)
    user.press("F1")
    assert user.showing(Manual).page_name == "data.md"


def test_every_control_has_a_name_and_can_be_reached_by_tab(user):
    user.open_example("simulated_catalogue.csv")
    workspace = user.window.workspace
    for place in range(workspace.tabs.count()):
        workspace.tabs.setCurrentIndex(place)
        workspace.appearance.setCurrentIndex(place % 4)
        user.wait()
        reached = set()
        for _ in range(80):
            QTest.keySequence(QApplication.focusWidget(), QKeySequence("Tab"))
            reached.add(QApplication.focusWidget())
        for kind in QComboBox, QSlider, QLineEdit, QAbstractSpinBox, QAbstractButton:
            for control in user.window.findChildren(kind):
                if (
                    not control.isVisible()
                    or not control.isEnabled()
                    or control.focusPolicy() == Qt.FocusPolicy.NoFocus
                ):
                    continue
                if isinstance(control.parent(), QAbstractSpinBox) or control.property(
                    "autoExclusive"
                ):
                    continue  # the arrow keys move among the cards
                name = control.accessibleName() or QAccessible.queryAccessibleInterface(
                    control
                ).text(QAccessible.Text.Name)
                assert name and control in reached, (place, type(control), name)


def test_the_keys_follow_the_tabs_from_anywhere(user):
    user.open_example("iris.csv")
    tabs = user.window.workspace.tabs
    user.dock.threshold.box.setFocus()
    user.press("Ctrl+Tab")
    assert tabs.tabText(tabs.currentIndex()) == "Matrix"
    user.window.workspace.appearance.colour.setFocus()
    user.go_to(tabs, "Evidence")
    user.press("F1")
    assert user.showing(Manual).page_name == "evidence.md"


def test_the_keyboards_place_always_shows(user):
    user.open_example("munsingen.csv")
    user.dock.kind.setFocus()
    for _ in range(22):
        QTest.keySequence(QApplication.focusWidget(), QKeySequence("Tab"))
        user.wait()
        widget = QApplication.focusWidget()
        focused = widget.grab().toImage()
        widget.clearFocus()
        assert widget.grab().toImage() != focused, widget
        widget.setFocus()


def test_enter_answers_a_question_in_the_import(user, sheet):
    user.drop(sheet("id,a,b\np,1.5,2\nq,3,NA\nr,2.5,1\n"))
    user.press("Return")
    assert [each.isChecked() for each in user.dialog.questions.buttons] == [True, *[False] * 3]
    assert not user.banner.isVisible() and user.dialog.open_button.isEnabled()
    assert user.dialog.sentence.text().startswith("2 samples")
