import errno
import tempfile
import threading
import zipfile
from dataclasses import replace

import numpy as np
import openpyxl
import pandas as pd
import pytest

from coinnet_gui.core.errors import InputError
from coinnet_gui.core.work import Cancelled
from coinnet_gui.data.subset import Cuts, Subset
from coinnet_gui.files.readers.origin import Origin
from coinnet_gui.files.readers.source import Source
from coinnet_gui.files.writers import matrix, workbook
from coinnet_gui.files.writers.formats import FORMATS
from tests import naive
from tests.files.exporting import AWKWARD, export
from tests.support import CELEGANS, IRIS, SIMULATED, analyse, matrix_of, named_links, read

COUNTS = np.random.default_rng(1).poisson(1.5, (30, 12))


def sheets_of(path):
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(path)}


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.mark.parametrize("measure", naive.FOR_COUNTS + naive.FOR_ANY)
def test_the_matrix_is_the_naive_one_with_its_diagonal(tmp_path, monkeypatch, measure):
    monkeypatch.setattr(matrix, "CELLS_HELD", 7 * len(COUNTS))
    project = analyse(COUNTS, measure=measure, scale="none", kind="counts", alpha=0.3)
    path = export(project, tmp_path / "a.matrix.csv")
    # Beside a copy of the table, each row meets itself off the diagonal.
    twice = naive.similarities(np.vstack([COUNTS, COUNTS]), measure, 0.3)
    np.testing.assert_allclose(pd.read_csv(path, index_col=0), twice[:30, 30:], atol=1e-9)
    again = analyse(path, threshold=project.linking.threshold)
    assert named_links(again) == pytest.approx(named_links(project))


def test_the_matrix_keeps_awkward_labels_and_an_empty_row(awkward, tmp_path):
    path = export(awkward, tmp_path / "a.matrix.csv")
    assert not pd.read_csv(path, index_col=0).loc["007"].any()
    again = analyse(path, threshold=awkward.linking.threshold)
    assert list(again.nodes.labels) == AWKWARD
    assert named_links(again) == named_links(awkward)


def test_the_matrix_of_given_links_has_a_blank_diagonal(tmp_path):
    project = analyse(CELEGANS)
    path = export(project, tmp_path / "a.matrix.csv")
    values = pd.read_csv(path, index_col=0).to_numpy()
    assert np.isnan(np.diag(values)).all()
    assert (np.nan_to_num(values) == matrix_of(project.links)).all()
    again = analyse(read(path, shape="similarity"), threshold="all")
    assert named_links(again) == named_links(project)


def test_an_absurd_matrix_is_refused_before_any_pair_is_compared(tmp_path):
    project = analyse(np.random.default_rng(0).random((20_001, 3)))
    steps = set()
    project = replace(project, progress=lambda step, share: steps.add(step))
    with pytest.raises(InputError, match="20,001 nodes.*limit is 20,000"):
        export(project, tmp_path / "a.matrix.csv")
    assert "Scaling" in steps and "Preparing the table" not in steps


def test_a_workbook_holds_text_as_text(awkward, tmp_path, temporary):
    book = openpyxl.load_workbook(export(awkward, tmp_path / "a.xlsx"))
    assert book.sheetnames == ["Links", "Nodes", "Settings", "Matrix"]
    for cells in book["Nodes"]["A"][1:], book["Matrix"]["A"][1:], book["Matrix"][1][1:]:
        assert [(cell.value, cell.data_type) for cell in cells] == [(t, "s") for t in AWKWARD]
    assert [cell.value for cell in book["Nodes"]["B"][:4]] == ["phase", "1", "2a", None]
    assert [cell.value for cell in book["Nodes"]["D"][1:]] == awkward.links.degree.tolist()
    assert book["Matrix"]["B2"].value == 1
    assert not list(temporary.iterdir())


def test_a_workbook_says_how_it_was_made(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "MOST_MATRIX_NODES", 100)
    project = analyse(IRIS, threshold=0.8, subset=Subset(rows=Cuts(frozenset(["7"]))))
    sheets = sheets_of(export(project, tmp_path / "a.xlsx", origin=Origin(Source.file(IRIS))))
    settings = dict(sheets["Settings"])
    assert "Matrix" not in sheets and "more than 100 nodes" in settings["Matrix"]
    assert "“7”" in settings["Left out"] and sheets["Left out"][1][0] == "7"
    assert "T = 0.8" in settings["Methods"]
    assert settings["Command"].startswith("coinnet build iris.csv --without-row 7")


def test_links_go_on_in_further_sheets(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "SHEET_ROWS", 700)
    project = analyse(IRIS, threshold=0.5)
    sheets = sheets_of(export(project, tmp_path / "a.xlsx"))
    parts = [sheets[name] for name in ("Links", "Links 2", "Links 3")]
    assert [len(part) for part in parts] == [700, 700, 1663 - 2 * 699 + 1]
    found = {frozenset((a, b)): weight for part in parts for a, b, weight in part[1:]}
    assert found == pytest.approx(named_links(project))


@pytest.mark.parametrize("when", ["Writing links", "Writing the matrix", "Packing the workbook"])
def test_a_cancelled_workbook_leaves_nothing_behind(awkward, tmp_path, temporary, when):
    def cancel(step, share):
        if step == when:
            raise Cancelled

    with pytest.raises(Cancelled):
        export(replace(awkward, progress=cancel), tmp_path / "a.xlsx")
    for thread in threading.enumerate():
        if thread.name.startswith("coinnet-"):
            thread.join()
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["data.csv", temporary.name]


def test_a_full_disk_is_explained_while_a_workbook_is_packed(
    awkward, tmp_path, temporary, monkeypatch
):
    def fail(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(zipfile.ZipFile, "write", fail)
    with pytest.raises(InputError, match="the disk is full"):
        export(awkward, tmp_path / "a.xlsx")
    assert not list(temporary.iterdir())


@pytest.mark.parametrize(
    "make",
    [
        lambda: analyse(IRIS, threshold=1.0),
        lambda: analyse(IRIS, alpha=0.0, rule="below"),
        lambda: analyse(CELEGANS),
        lambda: analyse(SIMULATED, nodes="both"),
        lambda: analyse(SIMULATED, link_back=True, subset=Subset(rows=Cuts(least_finds=20))),
    ],
    ids=["no links", "negative", "given", "two-mode", "linked back"],
)
def test_every_kind_of_network_can_be_written_in_every_data_format(tmp_path, make):
    project = make()
    for each in FORMATS.values():
        if not (each.is_figure or each.needs_sites or each.ending == ".coinnet"):
            assert export(project, tmp_path / f"a{each.ending}").stat().st_size
    sheets = sheets_of(tmp_path / "a.xlsx")
    assert len(sheets["Links"]) - 1 == len(project.links)
    assert len(sheets["Nodes"]) - 1 == len(project.nodes)
