from collections import Counter
from itertools import product

import networkx as nx
import numpy as np
import pytest
from scipy import stats

from coinnet_gui.analyses.evidence.nulls import curveball, rewired
from coinnet_gui.core import power_law
from coinnet_gui.core.engine import sources
from coinnet_gui.core.layout.methods import LAYOUTS
from coinnet_gui.core.layout.task import Task
from coinnet_gui.core.statistics import STATISTICS, Graph, adjusted_rand, seriation
from coinnet_gui.core.tables import as_table
from coinnet_gui.core.work import silent
from tests import naive
from tests.support import CELEGANS, IRIS, analyse, links_of, matrix_of
from tests.synthetic import clustered_measurements, clustered_sets, neighbour_pairs, page_quality


def by_networkx(graph, name, weighted):
    weight, length = ("weight", "length") if weighted else (None, None)
    parts = [graph.subgraph(part) for part in nx.connected_components(graph)]

    def eigenvalue(part):
        return np.linalg.eigvalsh(nx.to_numpy_array(part, weight=weight))[-1]

    def leading(part):
        values = np.abs(np.linalg.eigh(nx.to_numpy_array(part, weight=weight))[1][:, -1])
        return dict(zip(part, values / values.max() * (len(part) > 1), strict=True))

    found = {
        "degree": lambda: dict(graph.degree),
        "strength": lambda: dict(graph.degree(weight="weight")),
        "betweenness": lambda: nx.betweenness_centrality(graph, weight=length),
        "closeness": lambda: nx.closeness_centrality(graph, distance=length),
        "eigenvector": lambda: dict.fromkeys(graph, 0) | leading(max(parts, key=eigenvalue)),
        "pagerank": lambda: nx.pagerank(graph, weight=weight, tol=1e-14, max_iter=999),
        "clustering": lambda: nx.clustering(graph, weight=weight),
        "eccentricity": lambda: {
            k: v for p in parts for k, v in nx.eccentricity(p, weight=length).items()
        },
    }[name]()
    return [found[node] for node in sorted(graph)]


@pytest.mark.parametrize("name", STATISTICS)
@pytest.mark.parametrize("weighted", [False, True])
def test_statistics_of_a_disconnected_network_are_networkxs(name, weighted):
    parts = (
        nx.connected_watts_strogatz_graph(210, 4, 0.3, seed=1),
        nx.star_graph(4),
        nx.empty_graph(2),
    )
    graph = nx.disjoint_union_all(parts)
    # Powers of two give paths that tie exactly.
    weights = np.random.default_rng(0).choice([0.25, 0.5, 1], graph.number_of_edges())
    for (a, b), weight in zip(graph.edges, weights, strict=True):
        graph.edges[a, b].update(weight=weight, length=1 / weight)
    found = STATISTICS[name].compute(
        Graph(links_of(len(graph), list(graph.edges), weights), weighted), silent
    )
    np.testing.assert_allclose(found, by_networkx(graph, name, weighted), atol=1e-7)


def test_c_elegans_as_given():
    project = analyse(CELEGANS)
    assert project.statistic("clustering").mean() == pytest.approx(0.29236, abs=1e-5)
    assert project.graph.mean_path(silent) == pytest.approx(2.45532, abs=1e-5)


def test_adjusted_rand_index():
    one, other = np.array([0, 0, 0, 1, 1, 1]), np.array([0, 0, 1, 1, 2, 2])
    assert adjusted_rand(one, other) == pytest.approx(8 / 33)
    assert adjusted_rand(one, 1 - one) == 1


def test_a_higher_resolution_gives_more_communities():
    counts = [analyse(IRIS, resolution=each).communities.count for each in (0.2, 1.0, 5.0)]
    assert counts[0] < counts[1] < counts[2]


@pytest.mark.parametrize("count", [30, 300])
def test_seriation_recovers_a_chain(count):
    chain = np.random.default_rng(0).permutation(count)
    links = links_of(count, np.sort(np.column_stack([chain[:-1], chain[1:]]), axis=1))
    assert seriation(links, silent).tolist() in (chain.tolist(), chain[::-1].tolist())


@pytest.mark.parametrize("measure", ["coincidence", "jaccard", "euclidean"])
@pytest.mark.parametrize("rule", ["nearest", "mutual", "strongest"])
def test_rules_by_rank_keep_all_that_tie(measure, rule, monkeypatch):
    monkeypatch.setattr(sources, "SAMPLE_NODES", 40)
    values = (
        clustered_sets(150, 20, 0.2) if measure == "jaccard" else clustered_measurements(150, 3)
    )
    values = values[values.any(axis=1)]
    scores = naive.similarities(values, measure).round(11)
    near = (scores >= np.sort(scores, axis=1)[:, [-4]]) & (scores > 0)
    upper = np.sort(scores[np.triu_indices(len(values), 1)])
    expected = {
        "nearest": near | near.T,
        "mutual": near & near.T,
        "strongest": scores >= upper[-int(np.ceil(0.03 * len(upper)))],
    }[rule]
    project = analyse(values, measure=measure, scale="none", rule=rule, neighbours=4, share=0.03)
    assert np.array_equal(matrix_of(project.links) != 0, expected)
    assert project.counts.links == expected.sum() / 2


def test_clusters_keeps_neighbours_closer_than_springs_do():
    pairs = neighbour_pairs(1000)
    springs, clusters = (
        LAYOUTS[name].run(Task(links_of(1000, pairs))).xy for name in ("fr", "clusters")
    )
    assert page_quality(clusters, pairs) > 1.3 * page_quality(springs, pairs)
    assert np.array_equal(clusters, LAYOUTS["clusters"].run(Task(links_of(1000, pairs))).xy)


def test_on_the_circle_each_community_is_one_arc():
    project = analyse(IRIS, layout="circle", threshold=0.5)
    points = project.layout.xy @ [1, 1j]
    around = project.communities.group[np.argsort(np.angle(points))]
    assert np.ptp(np.abs(points)) < 1e-9
    assert np.sum(around != np.roll(around, 1)) == len(set(around))


def test_rewiring_keeps_degrees_and_little_else():
    links = analyse(IRIS).links
    shuffled = rewired(links, np.random.default_rng(0))
    assert np.array_equal(shuffled.degree, links.degree)
    assert matrix_of(shuffled).sum() == 2 * len(links)
    assert np.sum(matrix_of(shuffled) * matrix_of(links) != 0) < 0.45 * 2 * len(links)


def test_curveball_is_uniform_over_the_tables_with_these_margins():
    table = np.array([[1, 1, 0, 0], [1, 0, 1, 0], [0, 0, 0, 1]])
    possible = {
        cells
        for cells in product((0, 1), repeat=12)
        if all(
            np.array_equal(np.reshape(cells, (3, 4)).sum(axis), table.sum(axis)) for axis in (0, 1)
        )
    }
    generator = np.random.default_rng(0)
    drawn = Counter(
        tuple(curveball(as_table(table), generator).toarray().ravel()) for _ in range(1200)
    )
    assert set(drawn) == possible
    assert stats.chisquare(list(drawn.values())).pvalue > 0.01


def test_a_true_power_law_is_recovered_and_a_geometric_is_not(monkeypatch):
    monkeypatch.setattr(power_law, "BOOTSTRAPS", 60)
    generator = np.random.default_rng(2)
    true = generator.zipf(2.5, 5000)
    fit = power_law.fit_power_law(true)
    assert fit.exponent == pytest.approx(2.5, abs=0.08)
    assert power_law.goodness_of_fit(true, fit, 0, silent) > 0.1
    assert power_law.rivals(true, fit)[0].ratio > 2
    false, whole = generator.geometric(0.2, 5000), power_law.Fit(1.6, 1, 5000, 0.25)
    assert power_law.goodness_of_fit(false, whole, 0, silent) < 0.05
    assert all(rival.ratio < -2 for rival in power_law.rivals(false, whole))
