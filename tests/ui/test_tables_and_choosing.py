import io

import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from tests.support import IRIS

SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


def show_tables(user, name):
    bar, tables = user.window.workspace.tabs.tabBar(), user.window.workspace.tables
    user.click(bar, bar.tabRect(user.window.workspace.tabs.indexOf(tables)).center())
    user.choose(tables.which, name)
    return tables


def cell(view, row, column=0):
    return view.model().index(row, column)


def click_row(user, view, row, *keys):
    user.click(view.viewport(), view.visualRect(cell(view, row)).center(), *keys)


def click_heading(user, view, column):
    user.click(
        view.horizontalHeader().viewport(), QPoint(view.columnViewportPosition(column) + 20, 8)
    )


def copied(user, tables):
    user.click(tables.copy_button)
    return pd.read_csv(io.StringIO(QApplication.clipboard().text()), sep="\t")


def test_the_data_table_sorts_searches_and_copies(user):
    user.open_example("iris.csv")
    tables, iris = show_tables(user, "Data"), pd.read_csv(IRIS)
    assert (copied(user, tables).to_numpy() == iris.iloc[:, :5].to_numpy()).all()
    for expected in "4.3", "7.9":
        click_heading(user, tables.view, 1)
        assert cell(tables.view, 0, 1).data() == expected
    user.choose(tables.which, "Nodes")
    user.type(tables.search, "VIRG")
    assert tables.count.text() == "50 of 150 rows"
    assert set(copied(user, tables).species) == {"virginica"}


def test_tables_and_canvas_share_one_selection(user):
    user.open_example("iris.csv")
    user.click(user.canvas.viewport(), user.canvas.point_of(99))
    tables = show_tables(user, "Links")
    user.click(tables.only_selected, QPoint(6, tables.only_selected.height() // 2))
    assert len(copied(user, tables)) == user.scene.links.degree[99]
    user.click(tables.only_selected, QPoint(6, tables.only_selected.height() // 2))
    user.choose(tables.which, "Nodes")
    tables.view.scrollToTop()
    click_row(user, tables.view, 1)
    click_row(user, tables.view, 4, SHIFT)
    click_row(user, tables.view, 2, CONTROL)
    assert user.selected == ["2", "4", "5"]
    assert copied(user, tables)["sample"].tolist() == [2, 4, 5]


def test_the_links_table_follows_t(user):
    user.open_example("iris.csv")
    tables = show_tables(user, "Links")
    user.type(user.dock.alpha_box, "0.46")
    assert tables.count.text() == "1,370 rows"


def test_copied_text_cannot_run_as_a_formula(user, sheet):
    user.open(sheet("id,a,b\n=1+1,1,0\nq,1,2\n"))
    assert copied(user, show_tables(user, "Data")).context.tolist() == ["'=1+1", "q"]


@pytest.fixture
def chooser(user):
    user.open_example("simulated_catalogue.csv")
    user.press("Ctrl+D")
    return user.window.choose_dialog


def tick(user, side, label):
    row = side.ticks.labels.tolist().index(label)
    side.ticks.scrollTo(cell(side.ticks, row))
    user.click(
        side.ticks.viewport(),
        side.ticks.visualRect(cell(side.ticks, row)).topLeft() + QPoint(10, 10),
    )


def test_leaving_out_is_shown_with_its_reason_and_can_be_undone(user, chooser):
    contexts, types = chooser.sides.values()
    tick(user, contexts, "A / 1")
    user.choose(types.by, "By material")
    tick(user, types, "waste")
    user.type(contexts.limits["least_finds"], "20")
    assert user.dock.data_size.text().split(" × ")[1].startswith("41 types")
    table = copied(user, show_tables(user, "Left out"))
    assert set(table.why) == {"by name", "material is waste", "fewer than 20 finds"}
    assert (table.what == "context").sum() == 86 - len(user.session.summary.nodes)
    user.press("Ctrl+Z, Ctrl+Z, Ctrl+Z")
    assert user.dock.data_size.text() == "86 contexts × 45 types, 8,026 finds"
    assert contexts.limits["least_finds"].value() == 0


def test_a_list_and_grouping(user, chooser, sheet):
    user.click(chooser.sides["columns"].list_button)
    user.name_file(sheet("animal bone\nNail\nunicorn horn\n", "list.txt"))
    assert "Not in the data: “unicorn horn”" in chooser.remark.text()
    user.choose(chooser.group_by, "trench")
    assert user.dock.data_size.text().startswith("14 contexts × 43 types")
    user.click(chooser.reset_button)
    assert len(user.scene.nodes) == 86


def test_leaving_everything_out_is_refused_in_place(user, chooser):
    user.click(chooser.sides["rows"].none_button)
    assert "leave out all" in chooser.banner.message.text()
    assert len(user.scene.nodes) == 86


def test_delete_leaves_out_the_selected_nodes(user):
    user.open_example("iris.csv")
    user.click(user.canvas.viewport(), user.canvas.point_of(0))
    user.press("Del")
    assert (len(user.scene.nodes), user.scene.nodes.labels[0]) == (149, "2")
