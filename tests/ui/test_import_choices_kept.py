"""Each way to read a file outlasts saving, Reload and the command; and the settings outlast it."""

import shlex
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint

from coinnet_gui.core.work import silent
from coinnet_gui.files.command import command_line
from coinnet_gui.files.saving.digest import same_data
from coinnet_gui.files.saving.restoring import restore
from tests.awkward_site import site_text
from tests.files.saved import copied, with_record
from tests.files.test_lone_nodes import ROADS, TOWNS
from tests.support import build, named_links
from tests.ui.test_keeping_work import PITS

STACKED = (
    "site,jar,cup,lid\nA,3,0,1\nB,0,2,5\nC,4,1,0\n\nsite,jar,cup,pin\nD,0,7,2\nE,1,0,9\nF,2,2,0\n"
)
ODD = "site,jar,cup,lid\nA,3,0,1\nB,0,2,5\nC,4,{},0\nD,0,7,2\nE,1,0,9\n"
PLACES = "site,lon,lat\nA,8.4417,47.1731\nB,8.4853,47.1584\nC,8.4296,47.1962\nD,8.4648,47.1417\n"
REPEATS = "sample,Fe,Cu,Zn\na,1.5,2.25,7.5\na,2.5,2.75,6.5\nb,4.5,1.25,3.5\nc,3.5,0.25,1.75\n"
WAYS = [
    (PLACES, "--shape places"),
    (ROADS, "--weights-are lengths"),
    (ROADS, "--join towns.csv"),
    (ROADS, "--join towns.csv --join-only-linked"),
    (ODD.format("x"), "--unreadable one"),
    (ODD.format("x"), "--unreadable presence"),
    (ODD.format("2?"), "--unreadable drop-columns"),
    (ODD.format("2?"), "--unreadable missing --missing zero"),
    (STACKED, "--table 2"),
    (STACKED, "--table 0 --unreadable missing --missing drop-rows"),
    (REPEATS, "--duplicates mean"),
]


@pytest.mark.parametrize(("text", "options"), WAYS, ids=[options for _, options in WAYS])
def test_a_way_to_read_is_kept(user, sheet, tmp_path, monkeypatch, text, options):
    monkeypatch.chdir(tmp_path)
    sheet(TOWNS, "towns.csv")
    assert build(sheet(text).name, *options.split(), "-o", "first.coinnet") == 0
    first = restore(Path("first.coinnet"), silent)
    dataset = first.project.dataset
    assert not first.notes

    user.open(tmp_path / "first.coinnet")
    before = user.session.summary.project
    user.press("Ctrl+R")
    assert not user.dialog and not user.problem() and user.session.summary.project is not before
    assert same_data(user.session.summary.builder.dataset, dataset)

    for origin in first.origin, user.session.opening.origin:
        arguments = shlex.split(command_line(origin, first.project))[2:-6]
        assert set(options.split()) <= set(arguments)
        assert ("--table" in arguments) == ("--table" in options)
        assert ("--join-by" in arguments) == ("--join" in options)
        assert build(*arguments, "-o", "again.coinnet") == 0
        again = restore(Path("again.coinnet"), silent).project
        assert same_data(again.dataset, dataset)
        assert named_links(again) == named_links(first.project)


def import_settings(user):
    user.choose_from_menu(user.window.menus["file"], "Import settings")
    return user.dialog.options


def test_lone_nodes_can_be_left_out_in_the_dialog(user, sheet):
    user.drop(sheet(ROADS))
    switch = user.dialog.options.switches["join_only_linked"]
    assert not switch.isVisible()
    user.click(user.dialog.options.join)
    user.name_file(sheet(TOWNS, "towns.csv"))
    assert user.dialog.sentence.text().startswith("6 nodes")
    user.click(switch, QPoint(8, switch.height() // 2))
    user.choose(user.dialog.options.lists["join_by"], "town")
    user.confirm()
    assert len(user.scene.nodes) == 4


def test_another_layout_of_the_file_costs_only_the_settings_that_it_outdates(user, sheet):
    user.open(sheet(site_text(PITS, heading="phase")))
    user.choose(user.dock.measure, "Cosine")
    user.type(user.dock.threshold.box, "0.31")
    user.choose(user.looks("Nodes").colour, "phase")
    before = user.session.settings
    user.choose(import_settings(user).lists["encoding"], "Western")
    user.confirm()
    assert user.session.settings == before and not user.problem()

    user.choose(import_settings(user).lists["samples_in"], "Columns")
    assert "no attribute “phase”" in user.dialog.notes.toPlainText()
    user.confirm()
    assert user.session.settings == before.updated(colour=None)
    assert "no attribute “phase”" in user.problem()


def test_a_scaling_that_the_new_values_refuse_is_dropped_and_named(user, sheet, tmp_path):
    path = tmp_path / "work.coinnet"
    text = REPEATS.replace("a,2.5", "d,2.5")
    assert build(sheet(text), "--scale", "log-standardise", "--seed", 3, "-o", path) == 0
    user.open(path)
    sheet(text.replace("0.25", "-0.25"))
    user.press("Ctrl+R")
    user.confirm()
    assert "no longer apply: the scaling." in user.problem()
    assert (user.session.settings.data.scale, user.session.settings.communities.seed) == (None, 3)


def test_notes_on_a_project_and_its_unmatched_choices_are_both_shown(user, tmp_path):
    path = copied("roles_as_saved", tmp_path)
    with_record(path, lambda record: record["settings"]["subset"]["rows"].update(by_hand=["gone"]))
    user.open(path)
    assert "A fresh reading" in user.problem() and "You left out “gone”" in user.problem()
    assert len(user.banner.buttons) == 2
    user.answer("See how")
    assert user.dialog
