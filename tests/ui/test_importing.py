import pandas as pd
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from coinnet_gui.cli import main
from coinnet_gui.ui.importing.preview import DOUBTFUL
from tests.support import IRIS, POTTERY, SIMULATED


def set_role(user, name, role):
    view = user.dialog.sheet
    place = next(place for place, column in view.sheet.columns.items() if column.name == name)
    view.scrollTo(view.sheet.index(0, place))
    user.click(
        view.horizontalHeader().viewport(), QPoint(view.columnViewportPosition(place) + 20, 10)
    )
    user.choose_from_menu(view.menu, role)


def test_a_catalogue_takes_one_click_and_the_command_line_reads_it_alike(user, capsys):
    user.drop(SIMULATED)
    sentence, notes = user.dialog.sentence.text(), user.dialog.preview.notes
    assert sentence == "86 contexts × 45 types, 8,026 finds"
    assert user.dialog.options.pickers["unit"].text() == "trench + level"
    user.click(user.dialog.open_button)
    assert (user.dialog, len(user.scene.nodes)) == (None, 86)
    main(["build", str(SIMULATED)])
    out, err = capsys.readouterr()
    assert sentence in out
    assert all(note in err for note in notes)


def test_roles_can_be_changed_then_and_later(user):
    user.drop(SIMULATED)
    user.choose_from_menu(user.dialog.options.pickers["unit"].menu(), "level")
    assert user.dialog.sentence.text().startswith("14 contexts")
    set_role(user, "count", "ignore")
    assert user.dialog.options.pickers["count"].text() == "One find a row"
    user.confirm()
    user.press("Ctrl+I")
    assert user.dialog.sentence.text().startswith("14 contexts")
    user.click(user.dialog.reset_button)
    user.confirm()
    assert len(user.scene.nodes) == 86


def test_a_doubtful_cell_is_marked_and_cancel_keeps_the_project(user, sheet):
    user.open_example("iris.csv")
    user.drop(sheet("id,a,b,c\np,1,5,0\nq,0,12?,1\nr,2,7,0\n"))
    assert user.dialog.preview.marks[2].tolist() == [0, 0, DOUBTFUL, 0]
    assert not user.dialog.open_button.isEnabled()
    set_role(user, "b", "attribute")
    assert user.dialog.sentence.text().startswith("3 contexts × 2 types")
    user.click(user.dialog.cancel_button)
    assert (user.dock.file_name.text(), len(user.scene.links)) == ("iris.csv", 1663)


def test_sheet_header_and_orientation(user, tmp_path):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        pd.read_csv(POTTERY).to_excel(book, sheet_name="Pottery", index=False)
        pd.read_csv(IRIS, index_col=0).T.to_excel(book, sheet_name="Turned", startrow=2)
    user.drop(tmp_path / "book.xlsx")
    options = user.dialog.options
    assert user.dialog.sentence.text() == "45 samples × 9 variables"
    user.choose(options.lists["sheet"], "Turned")
    assert options.header_row.value() == 3
    user.choose(options.lists["samples_in"], "Columns")
    user.confirm()
    assert user.count("links") == 1341


def test_an_ambiguous_number_is_asked_about_and_can_be_changed(user, sheet):
    user.drop(sheet("id;a;b\np;1,234;0\nq;1;2\n"))
    user.answer("Point")
    assert "1,237 finds" in user.dialog.sentence.text()
    user.choose(user.dialog.options.lists["decimal"], "Comma")
    assert user.dialog.preview.dataset.content.values[0, 0] == 1.234


def test_paste(user):
    QApplication.clipboard().setText("Site\tBowl\tJar\nÆrø\t1\t0\nb\t2\t3\nc\t0\t1\n")
    user.press("Ctrl+V")
    user.confirm()
    assert user.scene.nodes.labels.tolist() == ["Ærø", "b", "c"]
    assert not user.window.commands["reload"].isEnabled()


def test_a_joined_table_can_colour_the_nodes(user, sheet):
    user.drop(sheet("id,a,b\np,1,0\nq,2,3\nr,0,1\n"))
    user.click(user.dialog.options.join)
    user.name_file(sheet("site,region\np,north\nq,south\nz,east\n", "about.csv"))
    assert "not in the data: “z”" in user.dialog.notes.toPlainText()
    user.confirm()
    user.choose(user.window.workspace.appearance.colour, "region")
    assert [key.text for key in user.scene.colouring.keys] == [
        "north (1)",
        "south (1)",
        "not recorded (1)",
    ]


def test_reload_applies_the_choices_and_settings_to_the_corrected_file(user, sheet):
    text = "id,a,b,c\np,1,0,9\nq,2,3,9\nr,0,1,9\n"
    user.drop(sheet(text))
    set_role(user, "c", "ignore")
    user.confirm()
    user.choose(user.dock.measure, "Cosine")
    sheet(text + "s,4,4,9\n")
    user.press("Ctrl+R")
    assert user.dialog is None
    assert user.dock.data_size.text().startswith("4 contexts × 2 types")
    assert user.dock.measure.currentText() == "Cosine"
    sheet(text + "s,4,oops,9\n")
    user.press("Ctrl+R")
    assert "“oops”" in user.problem()
    assert len(user.scene.nodes) == 4
    sheet(text + "s,4,4,9\nt,1,1,9\n")
    user.click(user.dialog.reload_button)
    assert user.dialog.sentence.text().startswith("5 contexts × 2 types")


@pytest.mark.parametrize(
    ("name", "answer", "sentence"),
    [
        ("site_a_catalogue", None, "152 contexts × 251 types, 17,688 finds"),
        ("michelsberg", None, "109 contexts × 35 types"),
        ("zuni", None, "420 contexts × 18 types"),
        ("Techado_artifacts", None, "198 contexts × 9 types"),
        ("kommos", "Fill with the median", "88 samples × 20 variables"),
        ("Clovis", "The mean", "35 nodes"),
        ("AD1300sim", None, "173 nodes"),
        ("Cibola_adj", None, "31 nodes, 167"),
        ("Cibola_edgelist", None, "30 nodes, 167 links"),
    ],
)
def test_published_tables(user, reference_data, name, answer, sentence):
    user.drop(reference_data / f"{name}.csv")
    if answer:
        user.answer(answer)
    assert user.dialog.sentence.text().startswith(sentence)
    user.confirm()
    assert len(user.scene.nodes) == int(sentence.split()[0])
