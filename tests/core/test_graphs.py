import networkx as nx
import numpy as np
import pytest
from scipy.spatial.distance import pdist

from coinnet_gui.core.communities import leiden
from coinnet_gui.core.layout import forces
from coinnet_gui.core.layout.fruchterman import fruchterman_reingold
from coinnet_gui.core.layout.task import Task
from coinnet_gui.core.work import silent
from tests.support import IRIS, MUNSINGEN, analyse, links_of, matrix_of
from tests.synthetic import neighbour_pairs, page_quality


def lay_out(links, seed=0):
    return fruchterman_reingold(Task(links, seed))


def test_karate_club_reaches_the_known_best_modularity():
    found = leiden(links_of(34, list(nx.karate_club_graph().edges)), 0, silent)
    assert (found.count, found.modularity) == (4, pytest.approx(0.4198, abs=1e-4))


@pytest.mark.parametrize("settings", [{"threshold": 0.6}, {"alpha": 0, "rule": "below"}])
def test_communities_are_numbered_by_size_and_their_modularity_is_networkxs(settings):
    project = analyse(IRIS, **settings)
    found, graph = project.communities, nx.from_numpy_array(abs(matrix_of(project.links)))
    groups = [np.flatnonzero(found.group == group).tolist() for group in np.unique(found.group)]
    assert found.modularity == pytest.approx(nx.community.modularity(graph, groups))
    assert sorted(map(len, groups), reverse=True) == list(map(len, groups))
    assert all(nx.is_connected(graph.subgraph(group)) for group in groups)
    assert np.array_equal(found.group >= found.count, project.links.degree == 0)


@pytest.mark.parametrize("alpha", [0.46, 0.5, 0.56])
def test_iris_has_three_or_four_large_modules(alpha):
    sizes = np.bincount(analyse(IRIS, alpha=alpha, threshold=0.5).communities.group)
    assert np.sum(sizes >= 15) in (3, 4)


def test_the_iris_species_lie_apart():
    project = analyse(IRIS, threshold=0.5)
    xy, species = project.layout.xy, project.nodes.attribute("species").texts
    nearest = np.argsort(np.linalg.norm(xy[:, None] - xy, axis=2), axis=1)[:, 1:4]
    alike = species[nearest] == species[:, None]
    assert alike[species == "setosa"].all()
    assert alike.mean() > 0.85


def test_barnes_hut_is_close_to_exact_repulsion():
    count = 1500
    xy = np.random.default_rng(0).normal(size=(2, count)).astype(np.float32)
    starts, keys = np.array([0, count]), np.empty(count, np.int64)
    forces.hilbert_keys(xy, starts, keys)
    order, found = np.argsort(keys), np.empty((count, 3), np.float32)
    scratch = np.empty((count, 4), np.float32), np.empty((3, count + 32), np.float32)
    forces.repel(xy.take(order, axis=1), order, starts, 0.0, *scratch, found)
    apart = xy.T[:, None] - xy.T
    exact = (apart / ((apart**2).sum(2, keepdims=True) + 1e-7)).sum(1)
    assert np.linalg.norm(found[:, :2] - exact) < 0.03 * np.linalg.norm(exact)


def test_neighbours_are_as_close_as_in_networkxs_layout():
    pairs = neighbour_pairs(400)
    theirs = nx.spring_layout(nx.Graph(pairs.tolist()), seed=0)
    theirs = page_quality(np.array([theirs[node] for node in range(400)]), pairs)
    assert page_quality(lay_out(links_of(400, pairs)).xy, pairs) > 0.97 * theirs


def test_a_heavier_link_is_shorter():
    xy = lay_out(links_of(3, [(0, 1), (1, 2)], [1, 0.05])).xy
    assert np.linalg.norm(xy[0] - xy[1]) < 0.8 * np.linalg.norm(xy[1] - xy[2])


def test_the_seed_decides_the_layout():
    links = analyse(MUNSINGEN).links
    assert np.array_equal(lay_out(links, 3).xy, lay_out(links, 3).xy)
    assert not np.allclose(lay_out(links, 3).xy, lay_out(links, 4).xy)


@pytest.mark.parametrize("threshold", [0.3, 0.5, 0.7, 0.85, 1.0])
def test_components_and_nodes_do_not_overlap(threshold):
    project = analyse(IRIS, threshold=threshold)
    layout, component = project.layout, project.links.component
    assert pdist(layout.xy).min() > 2 * layout.radius
    boxes = [layout.xy[component == each] for each in np.unique(component)]
    for place, box in enumerate(boxes):
        for other in boxes[:place]:
            assert (box.min(0) > other.max(0)).any() or (box.max(0) < other.min(0)).any()
    lone = project.links.degree == 0
    assert layout.xy[lone, 1].max(initial=-np.inf) < layout.xy[~lone, 1].min(initial=np.inf)


@pytest.mark.parametrize("weights", [(-1, -0.5, -2), (1, -1, 1e-11), (1e90, 1e-9, 1)])
def test_awkward_weights_give_finite_positions(weights):
    links = links_of(5, [(0, 1), (1, 2), (2, 3)], weights)
    assert np.isfinite(lay_out(links).xy).all()
    assert leiden(links, 0, silent).count >= 1


@pytest.mark.parametrize("change", [{"threshold": 0.48}, {"alpha": 0.52}])
def test_a_small_change_moves_nodes_little(change):
    first = analyse(IRIS, threshold=0.5)
    before = first.layout.xy
    after = first.with_layout(first.layout).variant(**change).layout.xy
    moved = np.linalg.norm((after - after.mean(0)) - (before - before.mean(0)), axis=1)
    assert np.median(moved) < 0.08 * np.ptp(before[:, 0])
