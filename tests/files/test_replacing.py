"""What `coinnet build` must not write over."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from coinnet_gui.core.work import silent
from coinnet_gui.files.saving.restoring import restore
from coinnet_gui.project.project import Project
from tests.files.saved import copied, with_record
from tests.support import IRIS, MUNSINGEN, POTTERY, build

SITES = "id,a,b,c,easting,northing\np,1,0,2,1,1\nq,2,3,0,5,2\nr,0,1,4,3,8\n"
FAR = "one/two/three/work"


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def project_of(tmp_path, data, work):
    """The project, and the three files that it was made from."""
    source = put(tmp_path / data / "finds.csv", SITES)
    joined = put(tmp_path / data / "about.csv", "id,region\np,north\nq,south\nr,south\n")
    put(tmp_path / data / "plan.pgw", "1 0 0 -1 0 10")
    Image.new("RGB", (10, 10)).save(plan := tmp_path / data / "plan.png")
    (tmp_path / work).mkdir(parents=True, exist_ok=True)
    project = tmp_path / work / "dig.coinnet"
    assert build(source, "--join", joined, "--backdrop", plan, "-o", project) == 0
    return project, (source, joined, plan)


def location_in(project):
    with zipfile.ZipFile(project) as archive:
        return json.loads(archive.read("project.json"))["data"][0]["origin"]["file"]["location"]


@pytest.mark.parametrize("work", ["data", "work", FAR])
@pytest.mark.parametrize("since", ["nothing", "edited", "renamed", "project moved"])
def test_an_export_never_replaces_an_original_file(work, since, tmp_path, capsys):
    project, files = project_of(tmp_path, "data", work)
    if since == "project moved":
        (folder := tmp_path / "a" / "b").mkdir(parents=True)
        project = project.rename(folder / project.name)
    for file in files:
        if since in ("edited", "project moved"):
            file.write_bytes(file.read_bytes() + b"\n")
        elif since == "renamed":
            file = file.rename(file.with_stem("renamed " + file.stem))
        before = file.read_bytes()
        assert build(project, "-o", file) == 2
        assert "your data" in capsys.readouterr().err and file.read_bytes() == before


def test_the_source_of_an_old_project_is_safe_too(tmp_path):
    source = put(tmp_path / "data" / POTTERY.name, "edited since")
    assert build(copied("log_ratios", tmp_path), "-o", source) == 2
    assert source.read_text() == "edited since"


def test_an_earlier_export_with_the_sources_name_can_be_replaced(tmp_path):
    project, (source, *_) = project_of(tmp_path, "data", "work")
    for file in source, project:
        assert build(file, "-o", put(tmp_path / "out" / source.name, "earlier")) == 0


@pytest.mark.parametrize(
    ("data", "work", "location"),
    [
        ("dig", "dig", "finds.csv"),
        ("dig/data", "dig", "data/finds.csv"),
        ("home/user/dig/data", "home/user/dig/work", "../data/finds.csv"),
        ("data", FAR, None),
        ("home/user/dig", "stick", None),
    ],
)
def test_a_project_names_only_nearby_folders(data, work, location, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "home" / "user")
    project, _ = project_of(tmp_path, data, work)
    assert location_in(project) == location
    with zipfile.ZipFile(project) as archive:
        content = b"".join(map(archive.read, archive.namelist()))
    assert b"user" not in content and tmp_path.name.encode() not in content


def test_the_way_to_the_source_follows_a_save_in_another_folder(tmp_path):
    project, _ = project_of(tmp_path, "data", "work")
    assert build(project, "-o", other := tmp_path / "copy.coinnet") == 0
    assert location_in(other) == "data/finds.csv"


@pytest.mark.parametrize("location", ["../private.csv", "private.csv", "{}", "a\0b", "x" * 5000])
def test_a_project_cannot_choose_which_file_is_read(location, tmp_path):
    project, _ = project_of(tmp_path, "data", "work")
    private = put(tmp_path / "private.csv", SITES)
    shutil.copy(private, project.parent)
    location = location.format(private)
    with_record(project, lambda r: r["data"][0]["origin"]["file"].update(location=location))
    assert restore(project, silent).origin.paths == []
    assert build(project, "-o", project) == 0


def test_a_project_that_was_saved_to_meanwhile_is_not_replaced(tmp_path, monkeypatch, capsys):
    project, theirs = tmp_path / "a.coinnet", tmp_path / "theirs.coinnet"
    assert build(MUNSINGEN, "-o", project) == 0
    assert build(project, "--seed", 2, "-o", project) == 0
    assert build(IRIS, "-o", theirs) == 0
    weigh = Project.weighed

    def weigh_while_a_window_saves(*arguments):
        shutil.copy(theirs, project)
        return weigh(*arguments)

    monkeypatch.setattr(Project, "weighed", weigh_while_a_window_saves)
    assert build(project, "--evidence", 19, "-o", tmp_path / "a.csv", "-o", project) == 2
    assert "has been changed since it was opened" in capsys.readouterr().err
    assert project.read_bytes() == theirs.read_bytes() and not (tmp_path / "a.csv").exists()
