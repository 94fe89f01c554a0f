"""What the command line says of the columns and the communities."""

import numpy as np
import pandas as pd

from coinnet_gui.data.subset import Cuts, Subset
from coinnet_gui.studies.methods_text import methods_paragraph
from tests.support import analyse, build, dataset_of


def test_every_column_that_is_left_out_is_named():
    values = np.random.default_rng(1).uniform(1, 9, (10, 30))
    values[:, :12] = 2.5
    cuts = Cuts(frozenset(f"c{n}" for n in range(12, 24)))
    project = analyse(
        dataset_of(values), kind="measurements", scale="standardise", subset=Subset(columns=cuts)
    )
    notes = " ".join(project.builder.notes)
    assert all(f"“c{n}”" in notes for n in range(24))
    assert ", ".join(f"c{n}" for n in range(12, 24)) in methods_paragraph(project)


def test_one_community_has_a_modularity_of_zero(sheet, tmp_path, capsys):
    for seed in range(6):
        counts = np.random.default_rng(seed).poisson(40, (6, 4))
        frame = pd.DataFrame(counts, list("ABCDEF"), ["jar", "cup", "lid", "bowl"])
        options = "--kind", "counts", "--threshold", "all", "-o", tmp_path / "out.nodes.csv"
        assert build(sheet(frame.to_csv(index_label="site")), *options) == 0
        assert "Communities: 1, modularity 0.000" in capsys.readouterr().out
