from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader

import coinnet_gui
from coinnet_gui.analyses.explaining import most_alike, reasons
from coinnet_gui.cli import main
from coinnet_gui.core.errors import InputError
from coinnet_gui.core.measures import MEASURES
from coinnet_gui.core.work import silent
from coinnet_gui.data.subset import Cuts, Subset
from coinnet_gui.settings.recipe import COSTAS_TOPOLOGY
from coinnet_gui.studies.registry import STUDIES
from tests import naive
from tests.dated_tables import DATED, dated_site
from tests.support import (
    CELEGANS,
    IRIS,
    MUNSINGEN,
    SIMULATED,
    analyse,
    matrix_of,
    named_links,
    numbers,
    read,
    study,
)
from tests.synthetic import clustered_measurements


def graph_file(sheet, graph):
    return sheet("source,target\n" + "".join(f"{a},{b}\n" for a, b in graph.edges))


def test_costas_iris_sweep():
    chart = study("sweep", analyse(IRIS, threshold=0.5))
    assert numbers(chart).links.tolist() == [1370, 1520, 1663, 1805, 1925, 2038]
    assert chart.panels[0].adopts == {"alpha": 0.46, "threshold": 0.5}


def test_costas_c_elegans_sweep():
    project = analyse(CELEGANS, topology=COSTAS_TOPOLOGY, alpha=0.536, threshold=0.5)
    assert numbers(study("sweep", project, step="0.048")).links.tolist() == [
        4262,
        5531,
        6852,
        8205,
        9466,
        10672,
    ]
    assert numbers(study("original", project)).links.tolist() == [2148, 6852]


def test_in_and_out_degree_come_from_the_arcs():
    arcs = nx.from_pandas_edgelist(pd.read_csv(CELEGANS, dtype=str), create_using=nx.DiGraph)
    samples = analyse(CELEGANS, topology=("in-degree", "out-degree")).builder.prepared.samples
    expected = [[arcs.in_degree(node), arcs.out_degree(node)] for node in samples.rows.labels]
    assert samples.values.toarray().tolist() == expected


def test_networks_at_equal_threshold_and_at_equal_density():
    project, measures = analyse(IRIS, threshold=0.5), ("cosine", "real-jaccard", "coincidence")
    at_threshold = numbers(study("networks", project, measures=measures, equal="threshold"))
    assert at_threshold.links.tolist() == [4113, 2103, 1663]
    cosine = named_links(analyse(IRIS, measure="cosine", threshold=0.5))
    assert at_threshold["shared with cosine"][2] == len(cosine.keys() & named_links(project).keys())
    at_density = numbers(study("networks", project, measures=measures))
    assert at_density.links.between(1663, 1665).all()
    assert at_density.modularity[0] == pytest.approx(0.585, abs=0.01)


def test_densities_count_every_pair_with_or_without_the_zeros():
    jaccard = naive.similarities(pd.read_csv(MUNSINGEN, index_col=0), "jaccard")[
        np.triu_indices(59, 1)
    ]
    with_zeros, without = (
        numbers(study("densities", analyse(MUNSINGEN), zeros=z)) for z in ("with", "without")
    )
    assert (with_zeros.jaccard.sum(), without.jaccard.sum()) == (
        len(jaccard),
        np.count_nonzero(jaccard),
    )
    assert without.jaccard[without["from"] >= 0.5].sum() == 22


def test_site_a_is_as_cardinal_describes(reference_data):
    project = analyse(reference_data / "site_a_catalogue.csv")
    titles = [panel.title for panel in study("densities", project).panels]
    assert "Overlap: 48.5% of pairs at 0.5 or more" in titles[0]
    assert "0.3% of pairs" in titles[1]
    assert "4.2% of pairs" in titles[2]


def test_curves_are_those_of_the_networks_at_each_threshold():
    row = numbers(study("curves", analyse(IRIS))).iloc[60]
    graph = nx.from_numpy_array(matrix_of(analyse(IRIS, threshold=float(row["T"])).links))
    assert (row.links, row["lone nodes"]) == (graph.number_of_edges(), nx.number_of_isolates(graph))
    assert row["mean clustering"] == pytest.approx(nx.average_clustering(graph))


@pytest.mark.parametrize("name", ["curves", "matrix"])
def test_a_study_is_the_same_after_the_links_were_made(name):
    fresh, used = (analyse(IRIS, threshold=0.8) for _ in range(2))
    assert len(used.links)
    pd.testing.assert_frame_equal(numbers(study(name, used)), numbers(study(name, fresh)))


def test_the_matrix_shows_every_pair_in_its_order():
    project = analyse(MUNSINGEN, measure="dice")
    (heat,) = study("matrix", project, order="seriation").panels[0].marks
    order = heat.rows.nodes
    expected = naive.similarities(pd.read_csv(MUNSINGEN, index_col=0), "dice")
    np.testing.assert_allclose(heat.whole, expected[np.ix_(order, order)])
    # The file is in Hodson's order, which Kendall's seriation confirmed.
    assert abs(np.corrcoef(order, np.arange(59))[0, 1]) > 0.7


def test_a_large_matrix_is_averaged_and_exact_when_zoomed():
    values = clustered_measurements(1300, 3)
    (heat,) = study("matrix", analyse(values, scale="none")).panels[0].marks
    nodes = heat.rows.nodes[[*range(10), *range(900, 920)]]
    expected = naive.similarities(values[nodes], "coincidence")[:10, 10:]
    assert heat.whole.shape == (400, 400)
    np.testing.assert_allclose(heat.read(range(10), range(900, 920), silent), expected, atol=1e-12)


def test_the_incidence_matrix_holds_the_data_in_blocks():
    chart = study("incidence", analyse(SIMULATED))
    assert numbers(chart).iloc[:, 1:].to_numpy().sum() == 8026
    assert len(chart.panels[0].marks[0].rows.breaks) == 3


def test_communities_are_described_by_their_planted_types_and_dates():
    chart = study("communities", analyse(SIMULATED), attribute="true_group")
    table = numbers(chart).set_index("true_group (commonest)")
    (cemetery,) = (row for name, row in table.iterrows() if name.startswith("cemetery"))
    own = {
        "hobnail",
        "coffin fitting",
        "bead",
        "bracelet",
        "beaker",
        "coin",
        "hairpin",
        "crossbow brooch",
        "finger ring",
        "phial",
    }
    assert {entry.split(" (")[0] for entry in cemetery["characterised by"].split(", ")} <= own
    first, last = map(int, cemetery.dates.split(" to "))
    assert 240 <= first <= 320 and 370 <= last <= 450
    assert float(chart.text.split("true_group is ")[1][:4]) > 0.9


def test_identical_occurrences(sheet):
    table = numbers(study("identical", analyse(sheet("id,a,b,c\np,1,5,0\nq,2,1,0\nr,0,0,3\n"))))
    assert table[["what", "identical"]].to_numpy().tolist() == [
        ["contexts", "p, q"],
        ["types", "a, b"],
    ]


def test_a_cut_line_leaves_out_just_what_lies_beyond_it():
    project = analyse(SIMULATED)
    chart = study("richness", project)
    cut = project.variant(**chart.panels[1].marks[2].change(40.7))
    types = numbers(chart).query("what == 'type'")
    assert set(cut.builder.left_out[0].labels) == set(types.label[types["occurs with"] > 40])
    assert study("richness", cut).panels[1].marks[2].x == 40.5


def test_the_two_mode_network_is_the_table():
    project = analyse(MUNSINGEN, nodes="both")
    assert np.array_equal(matrix_of(project.links)[:59, 59:], pd.read_csv(MUNSINGEN, index_col=0))
    assert project.nodes.labels[[0, 59]].tolist() == ["context 1", "type 1"]
    with pytest.raises(InputError, match="counts or presences"):
        analyse(IRIS, nodes="both").links


def test_linking_back_changes_nothing_that_was_found_without():
    subset = Subset(Cuts(least_finds=25), Cuts(most_share=0.6))
    core, whole = (analyse(SIMULATED, subset=subset, link_back=on) for on in (False, True))
    own = len(core.nodes)
    assert (len(whole.nodes), len(whole.links)) == (86, len(core.links) + 86 - own)
    assert named_links(core).items() <= named_links(whole).items()
    assert np.array_equal(whole.communities.group[:own], core.communities.group)
    assert whole.nodes.attribute("linked_back").texts.tolist() == ["no"] * own + ["yes"] * (
        86 - own
    )
    truth = whole.nodes.attribute("true_group").texts
    names = pd.crosstab(core.communities.group, truth[:own]).idxmax(axis=1)
    assert np.mean(names[whole.communities.group[own:]].to_numpy() == truth[own:]) > 0.85


@pytest.mark.parametrize(
    ("graph", "name", "verdict"),
    [
        (nx.barabasi_albert_graph(2000, 3, seed=1), "scale-free", "A power law fits"),
        (nx.gnm_random_graph(2000, 10_000, seed=1), "scale-free", "Not scale-free"),
        (nx.karate_club_graph(), "scale-free", "Too few nodes"),
        (nx.watts_strogatz_graph(300, 8, 0.1, seed=1), "small-world", "A small world:"),
        (
            nx.watts_strogatz_graph(300, 8, 0, seed=1),
            "small-world",
            "Not a small world: it is clustered",
        ),
        (nx.gnm_random_graph(300, 1200, seed=1), "small-world", "Not a small world: it is no more"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_verdicts_on_known_networks(sheet, graph, name, verdict):
    assert study(name, analyse(graph_file(sheet, graph))).text.startswith(verdict)


def test_noise_is_a_small_world_only_in_form_but_for_about_one_time_in_twenty():
    tables = (np.random.default_rng(seed).normal(size=(80, 6)) for seed in range(20))
    texts = [study("small-world", analyse(t, rule="strongest", share=0.15)).text for t in tables]
    assert sum("only in form" in text for text in texts) >= 17


def test_a_pairs_shares_account_for_its_score():
    project, pair = (
        analyse([(1, -2, 3), (2, 1, 1), (5, 5, 5)], scale="none", alpha=0.6),
        np.array([0, 1]),
    )
    why = reasons(
        project.builder.prepared,
        "rows",
        project.builder.features,
        MEASURES["coincidence"],
        0.6,
        pair,
    )
    assert dict(zip(why.names, why.shares * 1.6, strict=True)) == pytest.approx(
        {"c0": 0.6, "c1": -0.4, "c2": 0.6}
    )
    others, values = most_alike(project.similarities, 0, silent)
    assert (others.tolist(), values[1]) == ([2, 1], pytest.approx(0.171429, abs=1e-6))


@pytest.mark.parametrize("name", STUDIES)
def test_every_study_exports_its_numbers_and_its_plot(name, tmp_path):
    data = [CELEGANS, "--measure", "coincidence"] if name == "original" else [MUNSINGEN]
    if STUDIES[name].tab in ("Evidence", "Space, time"):
        data = [SIMULATED, "--evidence", 19]
    if name.startswith("period"):
        table, dates = dated_site(tmp_path)
        data = [tmp_path / "site.coinnet"]
        coinnet_gui.build(table, join=dates, **DATED, output=data)
    command = ["build", *map(str, data), "--study", name, "-o"]
    assert main([*command, str(tmp_path / "a.csv")]) == 0
    assert len(pd.read_csv(tmp_path / "a.csv")) > 0
    is_table = name in ("communities", "identical", "centralities", "statistics")
    assert main([*command, str(tmp_path / "a.pdf")]) == (2 if is_table else 0)
    assert is_table or PdfReader(tmp_path / "a.pdf").pages[0].extract_text()


ODD = {
    "two rows": ("id,a,b\np,1,0\nq,1,2\n", {}),
    "no links": ("id,a,b,c\np,1,0,0\nq,0,1,0\nr,0,0,1\n", {}),
    "identical": ("id,a,b\np,1,0\nq,1,0\nr,1,0\n", {}),
    "one column": ("id,a\np,1.5\nq,2.5\nr,9\ns,8\n", {}),
    "opposites": (IRIS, {"alpha": 0.0, "rule": "below"}),
    "nearest": (MUNSINGEN, {"rule": "mutual", "measure": "shared", "size": "betweenness"}),
    "two-mode": (MUNSINGEN, {"nodes": "both", "layout": "circle"}),
    "linked back": (
        MUNSINGEN,
        {"link_back": True, "subset": Subset(Cuts(least_finds=3)), "colour": "pagerank"},
    ),
    "types": (MUNSINGEN, {"nodes": "columns", "layout": "clusters", "rule": "strongest"}),
    "matrix": (",a,b,c\na,1,-2,5\nb,-2,1,0\nc,5,0,1\n", {}),
}


@pytest.mark.parametrize("case", ODD)
def test_odd_networks_give_a_chart_or_a_sentence(sheet, case):
    data, settings = ODD[case]
    project = analyse(read(sheet(data) if isinstance(data, str) else data), **settings)
    if len(project.links):
        project = project.weighed(19)
    for name, each in STUDIES.items():
        assert each.lacks(project) or study(name, replace(project)).text


def test_a_sweep_varies_what_the_rule_is_set_by():
    nearest = numbers(study("sweep", analyse(MUNSINGEN, rule="nearest")))
    assert nearest.k.tolist() == [6, 7, 8, 9, 10, 11]
    assert nearest.links[2] == len(analyse(MUNSINGEN, rule="nearest").links)


def test_a_negative_network_is_compared_with_negative_ones():
    project = analyse(IRIS, alpha=0.0, rule="below", threshold=-0.5)
    assert numbers(study("networks", project, measures="coincidence")).links.tolist() == [3574]
