import os
import shutil

import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from coinnet_gui.core.work import silent
from coinnet_gui.files.saving.restoring import restore
from tests.files.saved import copied, with_record
from tests.files.test_old_projects import badly_guessed, read_otherwise
from tests.files.test_replacing import FAR, SITES, project_of
from tests.support import MUNSINGEN, POTTERY, build

ANOTHER_ROW = "s,1,1,0,4,4\n"


@pytest.fixture
def project(tmp_path):
    path = tmp_path / "graves.coinnet"
    assert build(MUNSINGEN, "-o", path) == 0
    return path


def threshold_in(path):
    return restore(path, silent).project.settings.links.threshold


def asked(user):
    box = user.showing(QMessageBox)
    return f"{box.text()} {box.informativeText()}" if box else ""


def reply(user, text):
    buttons = user.showing(QMessageBox).buttons()
    user.click(next(each for each in buttons if each.text().replace("&", "").startswith(text)))


def save_with(user, threshold):
    user.type(user.dock.threshold.box, threshold)
    user.press("Ctrl+S")


def export_over(user, path):
    user.choose_from_menu(user.window.export_menu, "Links")
    user.showing(QFileDialog).setOption(QFileDialog.Option.DontConfirmOverwrite)
    user.name_file(path)


def recovered(user, start):
    """Someone who has recovered this window's work, as after a crash."""
    autosave = user.window.document.autosave
    note = autosave.path.with_suffix(".home")
    user.wait_for(note.exists)
    for path in autosave.path, note:
        shutil.copy(path, path.with_stem(path.stem + "0"))
    user.window.leave()
    (other := start()).answer("Recover")
    return other


def test_the_second_of_two_windows_asks_before_it_replaces(user, later, project):
    user.open(project)
    (other := later()).open(project)
    save_with(other, "0.4")
    save_with(user, "0.3")
    assert "“graves.coinnet” has been changed" in asked(user)
    reply(user, "Cancel")
    assert threshold_in(project) == 0.4 and user.window.isWindowModified()
    user.press("Ctrl+S")
    reply(user, "Replace")
    assert threshold_in(project) == 0.3 and not user.window.isWindowModified()
    save_with(user, "0.2")
    assert not asked(user) and threshold_in(project) == 0.2
    save_with(other, "0.5")
    assert asked(other) and threshold_in(project) == 0.2


def test_on_closing_the_work_can_be_saved_beside_that_of_a_command(user, project):
    user.open(project)
    user.type(user.dock.threshold.box, "0.3")
    assert build(project, "--threshold", 0.4, "-o", project) == 0
    user.window.close()
    user.reply("Save")
    assert user.window.isVisible()
    reply(user, "Save under another name")
    assert user.showing(QFileDialog).selectedFiles()[0].endswith("graves 2.coinnet")
    user.name_file(mine := project.with_stem("mine"))
    assert (threshold_in(mine), threshold_in(project)) == (0.3, 0.4)
    assert not user.window.isVisible()


def test_a_save_made_while_the_question_is_open_is_asked_about_too(user, project):
    user.open(project)
    assert build(project, "--threshold", 0.4, "-o", project) == 0
    save_with(user, "0.3")
    assert build(project, "--threshold", 0.5, "-o", project) == 0
    reply(user, "Replace")
    assert asked(user) and threshold_in(project) == 0.5


def test_a_new_date_or_a_deleted_file_is_no_reason_to_ask(user, project):
    user.open(project)
    os.utime(project, (0, 0))
    save_with(user, "0.3")
    assert not asked(user) and threshold_in(project) == 0.3
    project.unlink()
    save_with(user, "0.2")
    assert not asked(user) and threshold_in(project) == 0.2


def test_recovered_work_does_not_replace_a_later_save_unasked(user, later, project):
    user.open(project)
    user.type(user.dock.threshold.box, "0.3")
    assert build(project, "--threshold", 0.4, "-o", project) == 0
    (other := recovered(user, later)).press("Ctrl+S")
    assert asked(other) and threshold_in(project) == 0.4


def test_after_a_recovery_the_source_is_safe_and_reload_works(user, later, sheet):
    user.open(source := sheet(SITES))
    user.type(user.dock.threshold.box, "0.1")
    other = recovered(user, later)
    source.write_text(SITES + ANOTHER_ROW)
    export_over(other, source)
    assert "holds your data" in other.problem() and source.read_text() == SITES + ANOTHER_ROW
    other.press("Ctrl+R")
    assert not asked(other) and len(other.scene.nodes) == 4


def test_files_in_another_folder_are_safe_and_read_only_when_agreed(user, later, tmp_path):
    project, (source, joined, _) = project_of(tmp_path, "data", "work")
    source.write_text(SITES + ANOTHER_ROW)
    user.open(project)
    for file in source, joined:
        export_over(user, file)
        assert "holds your data" in user.problem()
    user.type(user.dock.threshold.box, "0.1")
    (user := recovered(user, later)).press("Ctrl+R")
    assert str(source) in asked(user)
    reply(user, "Cancel")
    assert len(user.scene.nodes) == 3
    user.press("Ctrl+R")
    reply(user, "Read it")
    assert str(joined) in asked(user)
    reply(user, "Read it")
    assert len(user.scene.nodes) == 4 and user.scene.nodes.attribute("region")
    user.press("Ctrl+R")
    assert not asked(user)


def test_reload_asks_for_a_file_whose_place_is_unknown(user, tmp_path):
    project, (source, *_) = project_of(tmp_path, "data", FAR)
    source.write_text(SITES + ANOTHER_ROW)
    user.open(project)
    user.press("Ctrl+R")
    assert "Where is “finds.csv”?" in asked(user)
    reply(user, "Choose the file")
    user.name_file(source)
    reply(user, "Use the project’s copy")
    assert len(user.scene.nodes) == 4 and user.scene.nodes.attribute("region")


@pytest.mark.parametrize("version", [1, 2])
def test_reload_and_import_settings_keep_a_projects_roles(user, version, tmp_path):
    project = badly_guessed(tmp_path)
    shutil.copy(POTTERY, tmp_path)
    if version == 2:
        assert build(project, "-o", project) == 0
        with_record(project, lambda r: r["data"][0]["origin"]["choices"].update(roles=[]))
    for keys in "Ctrl+R", "Ctrl+I":
        user.open(project)
        assert ("gives other roles to “MnO”" in user.problem()) == (version == 1)
        user.press(keys)
        user.confirm()
        assert user.window.isWindowModified() and not user.dialog
        assert user.dock.data_size.text().startswith("45 samples × 8 variables")


def test_what_has_changed_in_an_old_project_is_shown(user, tmp_path):
    user.open(read_otherwise("log_ratios", tmp_path, lambda t: "\n".join(t.splitlines()[:-1])))
    assert "It now gives 44 samples" in user.problem() and len(user.scene.nodes) == 44
    user.answer("See how the file is read")
    assert user.dialog.sentence.text().startswith("44 samples")


def test_the_study_on_show_comes_back_in_both_formats(user, tmp_path):
    user.open(project := copied("version-1", tmp_path))
    user.press("Ctrl+S")
    workspace = user.window.workspace
    for _ in range(2):
        assert workspace.tabs.currentWidget().study.name == "groups"
        user.go_to(workspace.tabs, "Tables")
        user.open(project)
    assert workspace.tabs.currentWidget().study.name == "groups"
