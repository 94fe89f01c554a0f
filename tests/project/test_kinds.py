import numpy as np
import pandas as pd
import pytest

from coinnet_gui.core.statistics import STATISTICS, Graph
from coinnet_gui.core.work import silent
from coinnet_gui.studies.methods_text import methods_paragraph
from tests import known_tables as known
from tests.support import MUNSINGEN, POTTERY, analyse, links_of, named_links, read, study

rng = np.random.default_rng


@pytest.mark.parametrize(
    ("values", "kind", "scaling"),
    [
        (known.one_assemblage(rng(0), 40), "counts", "proportions"),
        (known.apportioned(rng(0), 40), "counts", "proportions"),
        (known.grams(rng(0), 40) / 1000, "amounts", "proportions"),
        (known.percentages(rng(0), 40), "amounts", "proportions"),
        (known.one_recipe(rng(0), 40).round(2), "compositions", "clr"),
    ],
)
def test_the_kind_is_proposed(values, kind, scaling):
    builder = analyse(values).builder
    assert (builder.prepared.kind.name, builder.features.scaling.name) == (kind, scaling)


def test_oxides_with_a_zero_are_compositions_that_say_why_they_have_no_logs(sheet):
    parts = known.one_recipe(rng(0), 20, 4).round(2)
    parts[3] = 50, 30, 20, 0
    builder = analyse(
        sheet(pd.DataFrame(parts, columns=["SiO2", "CaO", "Na2O", "MgO"]).to_csv())
    ).builder
    assert (builder.prepared.kind.name, builder.features.scaling.name) == (
        "compositions",
        "standardise",
    )
    assert "“MgO” is 0" in " ".join(builder.notes)


def test_after_clr_no_variables_unit_matters():
    values = read(POTTERY).content.values.toarray()
    one, other = (
        named_links(analyse(v, scale="clr", threshold=0.4))
        for v in (values, values * [1e4, *[1] * 8])
    )
    assert len(one) > 50 and one == pytest.approx(other)


def test_an_isolated_pair_is_not_central():
    graph = Graph(links_of(6, [(0, 1), (0, 2), (0, 3), (1, 2), (4, 5)]))
    values = STATISTICS["eigenvector"].compute(graph, silent)
    assert values[0] == 1 and values[3] > 0 and not values[4:].any()


@pytest.mark.parametrize(("rows", "neighbours"), [(12, 5), (59, 8), (400, 15)])
def test_the_number_of_nearest_follows_the_size(rows, neighbours):
    project = analyse(known.cloud(rng(0), rows), rule="nearest")
    assert project.linking.amount == neighbours


def test_measures_that_rank_pairs_alike_are_not_called_independent():
    project, both = analyse(known.sequence(rng(0), 30)), ("coincidence", "brainerd-robinson")
    strongest = (project.variant(measure=name, rule="strongest").links.keys for name in both)
    assert np.array_equal(*strongest)
    for name in "densities", "networks":
        assert "not independent" in study(name, project, measures=both).text
        assert (
            "not independent" not in study(name, project, measures=("coincidence", "overlap")).text
        )


def test_the_methods_name_the_statistics_on_show():
    text = methods_paragraph(
        analyse(MUNSINGEN, size="betweenness", colour="pagerank", weighted=True)
    )
    assert (
        "size shows its betweenness" in text
        and "PageRank (how often" in text
        and "with the weights" in text
    )
