"""A short, seeded form of `tests.benchmarks.verdicts`, and the real tables."""

import warnings

import numpy as np
import pandas as pd
import pytest
import scipy

from coinnet_gui import build
from coinnet_gui.analyses.evidence.clumps import clumps_a_row
from coinnet_gui.analyses.evidence.missing_nodes import rank_correlations, thinned
from coinnet_gui.analyses.evidence.result import passing
from coinnet_gui.core.communities import leiden
from coinnet_gui.core.errors import InputError, Question
from coinnet_gui.core.statistics import Graph, adjusted_rand
from coinnet_gui.core.tables import as_table
from coinnet_gui.core.work import silent
from coinnet_gui.project.columns import link_evidence, node_evidence
from coinnet_gui.studies.methods_text import methods_paragraph
from coinnet_gui.studies.registry import QUESTIONS
from tests import known_tables as known
from tests import verdict_rates as rates
from tests.support import (
    CELEGANS,
    IRIS,
    MUNSINGEN,
    POTTERY,
    SIMULATED,
    analyse,
    numbers,
    study,
    weighed,
)

rng = np.random.default_rng


def answers(project):
    return {each.name: each.answer(project) for each in QUESTIONS}


def test_noise_is_seldom_more_than_chance():
    """At a true 5%, more than 9 of 72 come about once in 300 sets of seeds."""
    names = [
        name
        for name, (_, kind) in rates.NO_STRUCTURE.items()
        if kind not in ("presences", "measurements")
    ]
    found = [
        rates.chance_and_links(rates.project_of(n, 40, seed), 19)[0]
        for n in names
        for seed in range(8)
    ]
    assert len(found) == 72 and sum(found) <= 9


def test_links_seldom_beat_chance_in_noise():
    projects = (rates.project_of(name, 30, 1) for name in rates.NO_STRUCTURE)
    least = [
        rates.against_chance(each, 199, 0).evidence.links["q_value"].min() for each in projects
    ]
    assert sum(q <= 0.05 for q in least) <= 2


@pytest.mark.parametrize("name", ["presences", "independent measurements"])
def test_noise_of_other_kinds_is_no_more_than_chance(name):
    assert not any(
        rates.chance_and_links(rates.project_of(name, 50, seed), 59)[0] for seed in range(3)
    )


def test_weak_groups_are_more_than_chance():
    assert (
        sum(rates.chance_and_links(rates.project_of("weak groups", 90, s), 19)[0] for s in range(8))
        >= 7
    )


def test_groups_are_told_from_gradients_and_clouds():
    def times(names):
        return sum(
            rates.has_distinct_groups(rates.project_of(n, 75, s), 39)
            for n in names
            for s in range(2)
        )

    assert times(rates.GROUPS) >= 3 and times(rates.NO_GROUPS) <= 2


def test_sample_size_is_no_trend():
    assert sum(rates.nearer_is_more_alike(40, seed, 0) for seed in range(10)) <= 2
    assert sum(rates.nearer_is_more_alike(40, seed, 0.6) for seed in range(5)) >= 4


def test_no_result_on_amounts_depends_on_their_unit():
    grams = known.weighed(rng(1), known.counted_groups(rng(1), 30, spread=0.6))
    one, other = (weighed(grams * unit, 39, kind="amounts") for unit in (1, 1e-3))
    assert answers(one) == answers(other)
    for name, values in link_evidence(one).items():
        np.testing.assert_allclose(values, link_evidence(other)[name])


def test_iris_has_distinct_groups_and_one_species_has_none():
    iris = weighed(IRIS)
    assert answers(iris)["groups"].brief == "2 distinct groups"
    group = node_evidence(iris)["distinct_group"]
    setosa = iris.nodes.attribute("species").texts == "setosa"
    assert adjusted_rand(group[group > 0].astype(int), setosa[group > 0].astype(int)) > 0.95
    assert numbers(study("communities", iris)).stability.between(0, 1).all()
    alone = weighed(pd.read_csv(IRIS).iloc[:50, 1:5], kind="measurements")
    assert answers(alone)["groups"].brief == "One cloud"


def test_the_pottery_has_three_groups():
    assert answers(weighed(POTTERY))["groups"].brief == "3 distinct groups"


@pytest.fixture(scope="module")
def graves():
    return weighed(MUNSINGEN, 199)


def test_munsingen_is_a_sequence_with_links_that_hold(graves):
    found = answers(graves)
    assert [found[name].verdict for name in ("chance", "links", "groups")] == ["yes", "yes", "no"]
    assert found["groups"].brief == "Gradual change"


@pytest.mark.parametrize(
    "file", ["site_a_catalogue.csv", "zuni.csv", "Cibola_clust.csv", "michelsberg.csv"]
)
def test_published_counts_are_more_than_chance(file, reference_data):
    assert rates.chance_and_links(analyse(reference_data / file), 19)[0]


def test_kommos_has_distinct_groups(reference_data):
    assert rates.has_distinct_groups(analyse(reference_data / "kommos.csv", missing="median"), 99)


def test_the_links_that_hold_become_the_network(graves, tmp_path):
    kept, holding = graves.variant(show_links="holding"), passing(link_evidence(graves))["holding"]
    assert 0 < len(kept.links) == kept.counts.links == holding.sum() < len(graves.links)
    assert np.array_equal(kept.links.keys, graves.links.keys[holding])
    assert np.array_equal(kept.statistic("degree"), kept.links.degree)
    assert np.array_equal(kept.communities.group, leiden(kept.links, 0, silent).group)
    assert passing(link_evidence(kept))["holding"].all()
    for name, found in answers(kept).items():
        whole = answers(graves)[name].sentence
        assert found.sentence == f"With all 119 links, not only those kept: {whole}"
    assert "made on all 119 links" in methods_paragraph(kept)
    assert f"{holding.sum()} of 119 links" in methods_paragraph(kept)
    network = build(MUNSINGEN, show_links="holding", evidence=199, output=tmp_path / "a.coinnet")
    again = build(tmp_path / "a.coinnet")
    assert len(network.links) == holding.sum() and again.links.equals(network.links)
    assert again.nodes.equals(network.nodes)
    assert len(build(tmp_path / "a.coinnet", show_links="all").links) == 119


def test_the_verdicts_are_exported(tmp_path):
    build(SIMULATED, evidence=39, output=tmp_path / "a.evidence.csv")
    table = pd.read_csv(tmp_path / "a.evidence.csv", index_col="question")
    assert table.index.tolist() == ["chance", "links", "sample-size", "groups", "central"]
    assert table.verdict[["chance", "sample-size", "groups"]].tolist() == ["yes"] * 3
    assert "distinct groups" in table.sentence["groups"] and table.trust["chance"] == "high"


def test_no_verdict_names_communities_that_are_not_on_show():
    project = weighed(known.counted_groups(rng(2), 45, spread=2), 199, kind="counts")
    named = answers(project)["groups"]
    assert named.on_communities and named.sentence.endswith(named.on_communities)
    kept = answers(project.variant(show_links="supported"))["groups"].sentence
    assert named.on_communities not in kept and kept.endswith("keep all the links.")


def test_weights_with_few_zeros_are_not_taken_for_measurements():
    for seed in range(10):
        finds = known.one_assemblage(rng(seed), 30 + 5 * seed, 4 + seed, 600)
        with pytest.raises(Question, match="weights or counts of finds, or measurements"):
            analyse(known.weighed(rng(seed), finds) / 1000).builder.prepared
        chosen = analyse(known.weighed(rng(seed), finds) / 1000, measure="brainerd-robinson")
        assert chosen.builder.prepared.kind.name == "amounts"
        for values in known.diluted_clay(rng(seed), 40), np.exp(known.cloud(rng(seed), 200)):
            assert analyse(values).builder.prepared.kind.name == "measurements"


@pytest.mark.parametrize("unit", [1e-300, 1e300])
def test_absurd_values_in_a_file_get_a_clear_message(unit, tmp_path):
    table = pd.DataFrame(rng(3).uniform(1, 5, (20, 4)) * unit).add_prefix("ware ")
    table.rename("unit {}".format).to_csv(path := tmp_path / "wares.csv")
    with pytest.raises(ValueError, match="use another unit"), warnings.catch_warnings():
        warnings.simplefilter("error")
        build(path)


@pytest.mark.parametrize(
    ("values", "kind"),
    [
        (known.counted_groups(rng(0), 6, spread=3), "counts"),
        (known.counted_groups(rng(0), 9, spread=3) > 3, "presences"),
        (known.groups_in_line(rng(0), 9), "measurements"),
    ],
)
def test_too_little_data_earns_no_green_mark(values, kind):
    found = answers(weighed(values, 59, kind=kind))
    assert "high" not in {each.trust for each in found.values()}
    assert found["chance"].verdict == found["groups"].verdict == "unknown"


def test_two_variables_are_not_resampled():
    project = weighed(known.groups_in_line(rng(0), 45, 2), 19, kind="measurements")
    assert np.isnan(link_evidence(project)["support"]).all()
    assert answers(project)["links"].verdict == "unknown"
    assert all(study(name, project).text for name in ("links", "groups", "central"))


def test_the_nearest_rule_is_offered_where_it_is_steadier():
    values = known.groups_in_line(rng(0), 60, apart=9)
    strict = weighed(values, 39, kind="measurements", threshold=0.8)
    (changes,) = (own for text, own in study("groups", strict).offers.items() if "nearest" in text)
    steadier = strict.variant(**changes).weighed(39)
    assert answers(steadier)["groups"].trust == "high" != answers(strict)["groups"].trust
    assert not steadier.evidence.steadier_by_nearest


def test_ranks_slip_as_more_nodes_go_missing():
    table = numbers(study("central", weighed(CELEGANS, 19, threshold=4.0), by="betweenness"))
    assert table.missing.tolist() == [0.1, 0.2, 0.3, 0.4, 0.5]
    assert 1 > table["median"][0] > table["median"][4] > 0


def test_ranks_with_nodes_missing_are_those_of_networkx():
    import networkx as nx

    links = analyse(MUNSINGEN).links
    graph = nx.Graph(zip(links.source.tolist(), links.target.tolist(), strict=True))
    found = rank_correlations(Graph(links), ["degree"], 1, rng(0), silent)[0, 0, 0]
    kept = thinned(links, 0.1, rng(0).spawn(1)[0])[0]
    rest = graph.subgraph(np.flatnonzero(kept).tolist())
    both = [(graph.degree[node], rest.degree[node]) for node in rest]
    assert found == pytest.approx(scipy.stats.spearmanr(both).statistic)


@pytest.mark.parametrize("kind", ["counts", "amounts"])
@pytest.mark.parametrize(
    "values",
    [
        [[1, 2], [2, 4]],
        [[3], [5], [1]],
        [[1, 0, 2], [0, 0, 0], [4, 0, 1]],
        np.ones((70, 70)),
        known.one_assemblage(rng(8), 12, 6, 4e9),
    ],
)
def test_awkward_tables_get_an_answer(values, kind):
    found = answers(weighed(values, 19, kind=kind, threshold="all"))
    assert found["chance"].verdict != "yes" and found["groups"].verdict != "yes"


@pytest.mark.parametrize("unit", [1e-300, 1e300])
def test_absurd_values_get_a_clear_message(unit):
    with pytest.raises(InputError, match="r0.*use another unit"):
        analyse((known.one_assemblage(rng(8), 12, 6) + 1) * unit, kind="amounts").links


@pytest.mark.parametrize(("groups", "rich", "poor"), [(4, 60, 3), (6, 400, 5)])
def test_one_type_to_each_group_is_never_called_noise(groups, rich, poor):
    """As with sources of obsidian. It could also be one broken pot to each context."""
    counts = rng(0).poisson(np.repeat(np.eye(groups), 10, axis=0) * rich + poor)
    found = answers(weighed(counts, 39, kind="counts"))
    assert found["chance"].brief == found["groups"].brief == "Cannot tell"
    assert "dominated by one or two types" in found["groups"].sentence


def test_a_row_is_worth_as_many_clumps_as_were_drawn():
    clumps = rng(1).multinomial(200, np.full(40, 1 / 40), 500)
    assert clumps_a_row(as_table(37.0 * clumps)) == pytest.approx(200, rel=0.05)
    assert clumps_a_row(as_table(np.diag([5.0, 60, 700, 0]))) == pytest.approx(1)
