"""The command line's options for the columns that go out."""

import pandas as pd
import pytest

from tests.files.test_position_forms import table
from tests.support import build


@pytest.fixture(params=["file", "project"])
def source(request, sheet, tmp_path):
    frame, _ = table(["458.{a}", "5227.{b}", "SU {a} {b}"])
    given = [sheet(frame.to_csv(index=False)), "--attribute", "p", "--attribute", "q"]
    given += "--feature", "lid", "--kind", "counts"
    if request.param == "file":
        return given
    assert build(*given, "--hold-back", "phase", "-o", tmp_path / "work.coinnet") == 0
    return [tmp_path / "work.coinnet"]


def test_columns_are_held_back_and_released(source, tmp_path, capsys):
    def attributes(*options):
        assert build(*source, *options, "-o", tmp_path / "out.nodes.csv") == 0
        return list(pd.read_csv(tmp_path / "out.nodes.csv").loc[:, :"degree"])[1:-1]

    assert attributes() == ["phase"]
    assert attributes("--hold-back", "Phase", "--release", "q") == ["q"]
    notes = capsys.readouterr().err
    assert "as you asked: “phase”." in notes and "where the sites are: “p”, “r”." in notes
    assert attributes("--coordinates", "--hold-back", "r") == ["phase", "p", "q"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--hold-back", "phse"], "no attribute “phse”, only “phase”"),
        (["--release", "r"], "needs --coordinates"),
        (["--release", "p", "--hold-back", "P"], "both held back and released"),
    ],
)
def test_a_tick_that_cannot_hold_writes_nothing(source, tmp_path, capsys, options, message):
    assert build(*source, *options, "-o", tmp_path / "out.nodes.csv") == 2
    assert message in capsys.readouterr().err and not (tmp_path / "out.nodes.csv").exists()
