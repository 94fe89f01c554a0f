import json
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from coinnet_gui.core import limits
from coinnet_gui.core.errors import InputError
from coinnet_gui.core.work import silent
from coinnet_gui.figures.page import Page
from coinnet_gui.files.readers import reading
from coinnet_gui.files.readers.choices import ImportChoices
from coinnet_gui.files.readers.source import Source
from coinnet_gui.files.resources import EXAMPLES
from coinnet_gui.files.saving.digest import digest_of
from coinnet_gui.files.saving.restoring import restore
from coinnet_gui.project.placing import pins_on
from tests.files.saved import with_record
from tests.support import CELEGANS, IRIS, MUNSINGEN, SIMULATED, build, rezipped

VERSION_1 = Path(__file__).parent / "projects" / "version-1.coinnet"


@pytest.fixture
def project(tmp_path):
    assert build(MUNSINGEN, "-o", tmp_path / "a.coinnet") == 0
    return tmp_path / "a.coinnet"


@pytest.mark.parametrize(
    "options",
    [
        (
            SIMULATED,
            "--evidence",
            19,
            "--layout",
            "map",
            "--without",
            "trench=A",
            "--link-back",
            "--size",
            "finds",
        ),
        (CELEGANS, "--measure", "cosine", "--rule", "mutual", "--width", 85, "--caption"),
        (IRIS, "--threshold", 1),
    ],
)
def test_a_project_gives_the_same_outputs_without_its_source(options, tmp_path):
    source = Path(shutil.copy(options[0], tmp_path))

    def outputs(folder, *arguments):
        paths = [folder / name for name in ("a.csv", "a.nodes.csv", "a.svg", "a.coinnet")]
        folder.mkdir()
        assert build(*arguments, *(word for path in paths for word in ("-o", path))) == 0
        return [path.read_bytes() for path in paths[:3]]

    first = outputs(tmp_path / "Grabung ä 1", source, *options[1:])
    source.unlink()
    assert outputs(tmp_path / "again", tmp_path / "Grabung ä 1" / "a.coinnet") == first


def test_options_change_a_projects_settings(project, capsys):
    assert build(project, "--measure", "overlap", "--threshold", 0.5) == 0
    assert "78 links" in capsys.readouterr().out
    assert build(project, "--sheet", "Finds") == 2


def test_a_project_names_no_folder(project):
    with zipfile.ZipFile(project) as archive:
        assert MUNSINGEN.parent.name not in archive.read("project.json").decode()
        assert archive.read("files/0") == MUNSINGEN.read_bytes()


def test_version_1_opens_whole():
    saved = restore(VERSION_1, silent)
    project, settings = saved.project, saved.project.settings
    assert (len(project.builder.nodes), len(project.nodes), len(project.links)) == (74, 86, 698)
    assert (settings.data.measure, settings.communities.seed, settings.style.palette) == (
        "brainerd-robinson",
        3,
        "muted",
    )
    assert project.linking.threshold == 0.3546
    assert project.nodes.attribute("excavator").texts[0] == "Ærø team"
    assert settings.data.subset.columns.by_hand == {"nail"} and settings.style.step == (
        "phase",
        "2 Roman",
    )
    assert (
        settings.style.community_names == (("E / 2", "Kitchen"),)
        and len(settings.style.backdrop.lines) == 1
    )
    (node,), (spot,) = pins_on(project.nodes, project.settings.style)
    assert project.layout.xy[node].tolist() == spot.tolist() == [90, 90]
    assert project.layout.xy.sum() == pytest.approx(22832.9477)
    assert project.last_evidence.replicates == 39
    assert project.last_evidence.links["support"].sum() == pytest.approx(609.9744)
    assert saved.page == Page(85, 7, 600, "transparent", True, True)
    assert (saved.view.showing, saved.view.selected.tolist()) == ("groups", [2, 5])


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.file)
def test_the_recorded_guesses_give_the_same_data(example):
    first = reading.Reading(Source.file(example.path), ImportChoices())
    digest = digest_of(first.dataset(silent))
    assert digest_of(reading.read_dataset(first.source, first.origin.as_read, silent)) == digest


def test_stale_evidence_is_kept(tmp_path):
    first, second = tmp_path / "a.coinnet", tmp_path / "b.coinnet"
    assert (
        build(MUNSINGEN, "--evidence", 19, "-o", first)
        == build(first, "--threshold", 0.3, "-o", second)
        == 0
    )
    project = restore(second, silent).project
    assert (
        not project.evidence
        and replace(project, settings=project.settings.changed(threshold=None)).evidence
    )


def flip_a_byte(path):
    """In a member's content, since a zip's headers have bytes that nothing reads."""
    content = bytearray(path.read_bytes())
    with zipfile.ZipFile(path) as archive:
        member = archive.getinfo("project.json")
    content[member.header_offset + member.compress_size // 2] ^= 255
    path.write_bytes(content)


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:900]), "damaged"),
        (flip_a_byte, "damaged"),
        (lambda path: path.write_text("id,a\n"), "not a CoinNet project"),
        (lambda path: with_record(path, lambda r: r.pop("settings")), "damaged"),
        (
            lambda path: with_record(path, lambda r: r.update(format=3, program="9.0")),
            "newer CoinNet (9.0)",
        ),
    ],
)
def test_a_damaged_or_newer_project_is_explained_and_never_overwritten(project, harm, said, capsys):
    harm(project)
    before = project.read_bytes()
    for arguments in (project,), (IRIS, "-o", project):
        assert build(*arguments) == 2
        assert said in capsys.readouterr().err
    assert project.read_bytes() == before


def test_a_pickled_array_is_never_loaded(project, tmp_path):
    np.save(tmp_path / "objects.npy", np.array([{}], object), allow_pickle=True)

    def swap(members):
        members[json.loads(members["project.json"])["results"]["positions"]] = (
            tmp_path / "objects.npy"
        ).read_bytes()

    project.write_bytes(rezipped(project.read_bytes(), swap))
    with pytest.raises(InputError, match="damaged"):
        restore(project, silent)


def test_a_project_that_unpacks_too_large_is_refused(project, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="limit is 2 GB"):
        restore(project, silent)
