import errno
from pathlib import Path

import pytest

from tests.support import IRIS, build

NAMES = "a.csv", "new.net", "b.graphml", "c.gexf"


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "out").mkdir()
    for name in NAMES:
        if name != "new.net":
            (folder / name).write_text(f"earlier {name}")
    return folder


def contents(folder):
    return {path.name: path.read_text("utf-8") for path in folder.iterdir()}


def export(folder):
    return build(IRIS, *(word for name in NAMES for word in ("-o", folder / name)))


def fail_renames(monkeypatch, fails, error=None):
    """`fails` gets the number of the rename, from 0, and both of its paths."""
    rename, seen = Path.replace, []

    def replace(source, target):
        seen.append(source)
        if fails(len(seen) - 1, source, target):
            raise error or OSError(errno.EACCES, "locked")
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", replace)


def test_every_file_is_replaced_and_nothing_else_is_left(folder):
    assert export(folder) == 0
    assert sorted(contents(folder)) == sorted(NAMES)
    assert not any(text.startswith("earlier") for text in contents(folder).values())


@pytest.mark.parametrize("locked", ["a.csv", "b.graphml", "c.gexf"])
def test_one_locked_file_leaves_all_as_they_were(folder, locked, monkeypatch, capsys):
    before = contents(folder)
    fail_renames(monkeypatch, lambda _, *paths: folder / locked in paths)
    assert export(folder) == 2
    assert f"{locked}: it is read-only, or open in another program" in capsys.readouterr().err
    assert contents(folder) == before


@pytest.mark.parametrize("step", range(2 * len(NAMES)))
@pytest.mark.parametrize(("error", "status"), [(None, 2), (KeyboardInterrupt, 130)])
def test_a_failure_at_any_rename_is_undone(folder, step, error, status, monkeypatch):
    before = contents(folder)
    fail_renames(monkeypatch, lambda number, *_: number == step, error)
    assert export(folder) == status
    assert contents(folder) == before


def test_a_file_that_cannot_be_put_back_is_kept_and_named(folder, monkeypatch, capsys):
    fail_renames(monkeypatch, lambda number, *_: number >= 2)
    assert export(folder) == 2
    (kept,) = folder.glob("*.old")
    assert kept.read_text() == "earlier a.csv"
    assert f"a.csv could not be put back. It is now {kept}" in capsys.readouterr().err
