import math
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from scipy.linalg import block_diag
from scipy.sparse.csgraph import connected_components

from coinnet_gui.core import suggest
from coinnet_gui.core.engine import sources
from coinnet_gui.core.rules import RULES
from coinnet_gui.project.project import Project
from tests import naive
from tests.support import IRIS, MUNSINGEN, analyse, matrix_of
from tests.synthetic import clustered_measurements, clustered_sets


def component_sizes(linked):
    sizes = np.bincount(connected_components(linked)[1])
    return sizes[sizes > 1]


def suggested_by_trying_every_value(scores, mean_degree):
    scores = scores.round(11)
    attainable = component_sizes(scores > 0)
    goal = math.ceil(0.9 * attainable.sum() - 1e-9)
    goal = goal if goal <= attainable.max() else math.ceil(0.9 * attainable.max() - 1e-9)
    chosen = None
    for value in np.unique(scores[scores > 0])[::-1]:
        linked = scores >= value
        if chosen is not None and linked.sum() > mean_degree * len(scores):
            break
        chosen = linked
        if component_sizes(linked).max() >= goal:
            break
    return chosen


def some_sets(nodes, seed):
    sets = clustered_sets(nodes, 25, 0.12, groups=3, seed=seed)
    return sets[sets.any(axis=1)]


TABLES = {
    "signed": (lambda seed: clustered_measurements(70, 4, 3, seed), "coincidence", "above"),
    "opposites": (lambda seed: clustered_measurements(70, 4, 3, seed), "coincidence", "below"),
    "ties": (lambda seed: some_sets(70, seed), "overlap", "above"),
    "ties kept": (lambda seed: some_sets(70, seed), "jaccard", "at-least"),
    "two worlds": (lambda s: block_diag(some_sets(45, s), some_sets(30, s + 9)), "dice", "above"),
    "loners": (lambda seed: block_diag(some_sets(50, seed), np.eye(20)), "jaccard", "above"),
}


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("mean_degree", [100, 8, 2])
@pytest.mark.parametrize("seed", range(3))
def test_the_suggestion_is_the_one_found_by_brute_force(name, mean_degree, seed, monkeypatch):
    # A small sample and a low cap send a small table down the path of a large one.
    monkeypatch.setattr(suggest, "MAX_MEAN_DEGREE", mean_degree)
    monkeypatch.setattr(sources, "SAMPLE_NODES", 40)
    make, measure, rule = TABLES[name]
    values = make(seed)
    project = analyse(values, measure=measure, scale="none", rule=rule)
    scores = RULES[rule].sign * naive.similarities(values, measure)
    expected = suggested_by_trying_every_value(scores, mean_degree)
    assert np.array_equal(matrix_of(project.links) != 0, expected)
    assert project.counts.ties == 0
    with_spare = Project(project.dataset, project.settings, spare_pairs=10**6)
    assert with_spare.linking.threshold == project.linking.threshold
    assert with_spare.linking.reason == project.linking.reason


def test_iris_gets_a_short_decimal_just_under_the_deciding_value():
    project = analyse(IRIS)
    assert project.links.weight.min() == pytest.approx(0.552411, abs=1e-6)
    assert project.linking.threshold == 0.5524


def test_overlap_deciding_at_one_still_gives_links():
    project = analyse(np.tril(np.ones((6, 6))), measure="overlap")
    assert (project.linking.threshold, len(project.links)) == (0.99, 15)


def test_connected_is_the_highest_threshold_with_one_component():
    links = analyse(IRIS, threshold="connected").links
    assert links.component.max() == 0
    assert links.take(links.weight > links.weight.min()).component.max() > 0


def test_nothing_in_common_is_said_in_words():
    project = analyse(np.eye(4))
    assert (len(project.links), project.linking.reason) == (0, "No two nodes are at all alike.")


@pytest.mark.parametrize("rule", ["above", "at-least", "below"])
def test_counts_from_the_pool_are_those_of_the_network(rule):
    base = analyse(MUNSINGEN, measure="dice", rule=rule)
    project = Project(base.dataset, spare_pairs=10**6)
    for threshold in 0.0, 0.2, 1 / 3, 0.5, 0.8, 1.0:
        project = replace(project, settings=base.settings.updated(threshold=threshold))
        graph = nx.from_numpy_array(matrix_of(project.links))
        sizes = [len(part) for part in nx.connected_components(graph)]
        counts = project.counts
        assert counts.links == graph.number_of_edges()
        assert (counts.alone, counts.largest) == (sizes.count(1), max(sizes))
        assert counts.components == len(sizes) - sizes.count(1)
