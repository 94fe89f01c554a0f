import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import pdist, squareform

from coinnet_gui.analyses.evidence import nulls, significance
from coinnet_gui.analyses.evidence.stability import match, stability_and_consensus
from coinnet_gui.core.communities import communities_from
from coinnet_gui.core.engine.scanners import similarities_at
from coinnet_gui.core.engine.sources import GivenLinks
from coinnet_gui.core.mantel import mantel
from coinnet_gui.core.measures import MEASURES
from coinnet_gui.core.nearest import strongest_links
from coinnet_gui.core.tables import as_table
from coinnet_gui.core.work import silent
from tests import naive
from tests.support import analyse, links_of
from tests.synthetic import clustered_measurements, clustered_sets, noise_counts


def all_pairs(count):
    return [end.astype(np.int32) for end in np.triu_indices(count, 1)]


@pytest.mark.parametrize("name", MEASURES)
def test_given_pairs_match_the_definitions(name):
    signed = name in naive.FOR_ANY
    values = clustered_measurements(25, 6) if signed else noise_counts(25, 9, 1)
    values[3], values[4, 0] = values[2], 0
    project = analyse(values, kind="measurements" if signed else "counts", measure=name, alpha=0.3)
    measure, table = project.builder.measure, project.builder.features.table
    found = similarities_at(
        measure.prepare(table), measure, project.similarities.parameter, *all_pairs(25)
    )
    expected = naive.similarities(table.toarray(), name, 0.3)[np.triu_indices(25, 1)]
    np.testing.assert_allclose(found, expected, atol=1e-12)


def test_q_values_are_benjamini_and_hochbergs():
    dice = np.random.default_rng(6)
    p, copies = dice.random(50) ** 3, dice.integers(1, 4, 50)
    found = np.repeat(significance.q_values(p, copies.astype(float)), copies)
    np.testing.assert_allclose(found, stats.false_discovery_control(np.repeat(p, copies)))


def test_a_pooled_p_is_the_plain_share_of_null_scores():
    dice, ends = np.random.default_rng(0), all_pairs(20)
    pairs = significance.TestedPairs(*ends, np.ones(190, bool), np.ones(190))
    first, others, real = (
        dice.normal(size=(20, 190)),
        dice.normal(size=(80, 190)),
        dice.normal(1, 1, 190),
    )
    scale = significance.PairScale.of(first, pairs, alike=True)
    plain = (np.append(others, real) >= real[:, None]).mean(axis=1)
    np.testing.assert_allclose(
        scale.p_values(real, sum(map(scale.tally, others))), plain, atol=0.011
    )


def test_a_sample_of_pairs_holds_every_link_and_stands_for_all_pairs(monkeypatch):
    monkeypatch.setattr(significance, "MOST_PAIRS", 300)
    links, empty = links_of(60, [(0, 5), (7, 59)]), np.arange(60) == 3
    pairs = significance.tested_pairs(links, empty, np.random.default_rng(0))
    assert len(pairs.source) <= 302 and 3 not in {*pairs.source, *pairs.target}
    assert pairs.target[pairs.linked].tolist() == [5, 59]
    assert pairs.stands_for.sum() == pytest.approx(59 * 58 / 2)


def test_curveball_keeps_both_margins_of_a_large_table():
    table = clustered_sets(120, 80, 0.1)
    null = nulls.curveball(as_table(table), np.random.default_rng(0)).toarray()
    assert all(np.array_equal(null.sum(axis), table.sum(axis)) for axis in (0, 1))
    assert null.max() == 1 and (null * table).sum() < 0.3 * table.sum()


def test_shuffling_keeps_each_column_and_one_category_in_each_row():
    table = np.column_stack([np.arange(30), np.arange(30), np.eye(3)[np.arange(30) % 3]])
    null = nulls.shuffled_columns(
        as_table(table), [np.arange(2, 5)], np.random.default_rng(0)
    ).toarray()
    assert np.array_equal(np.sort(null, axis=0), np.sort(table, axis=0))
    assert (null[:, 2:].sum(axis=1) == 1).all() and (null[:, 0] != null[:, 1]).any()


def test_digging_again_is_multinomial():
    counts, generator = (
        np.array([[6.0, 0, 3, 1], [0, 0, 0, 0], [0, 5, 0, 0]]),
        np.random.default_rng(0),
    )
    drawn = np.array(
        [nulls.resample_counts(as_table(counts), generator).toarray() for _ in range(1500)]
    )
    assert (drawn.sum(axis=2) == [10, 0, 5]).all()
    np.testing.assert_allclose(drawn.mean(axis=0), counts, atol=0.12)
    np.testing.assert_allclose(drawn[:, 0].var(axis=0), [2.4, 0, 2.1, 0.9], rtol=0.12)


def test_an_equally_dense_network_has_just_that_many_links_despite_ties():
    source = GivenLinks(links_of(5, [(0, 1), (0, 2), (0, 3), (0, 4)], [0.5, 0.9, 0.5, 0.1]))
    drawn = {
        tuple(strongest_links(source, 1, 2, np.random.default_rng(seed), silent).target)
        for seed in range(20)
    }
    assert drawn == {(1, 2), (2, 3)}
    assert strongest_links(source, -1, 1, np.random.default_rng(0), silent).target.tolist() == [4]


def test_votes_count_splits_and_merges_against_a_node():
    links = links_of(8, [(0, 1), (1, 2), (2, 3), (4, 5), (5, 6)])
    found = communities_from(links, links.component)
    same, split, merged = (
        match(found, np.array(other))
        for other in ([5, 5, 5, 5, 2, 2, 2, 0], [0, 0, 0, 3, 1, 1, 1, 2], [0, 0, 0, 0, 0, 0, 0, 1])
    )
    assert (same.agreement, same.overlap.tolist()) == (1, [1, 1])
    assert split.overlap.tolist() == [0.75, 1] and split.vote[3] == -1
    assert merged.overlap.tolist() == [4 / 7, 3 / 7] and merged.vote[4] == 0
    stability, consensus = stability_and_consensus(
        found, np.array([m.vote for m in (same, split, split, merged)])
    )
    np.testing.assert_array_equal(stability, [1, 1, 1, 0.5, 0.75, 0.75, 0.75, np.nan])
    assert consensus.tolist() == [0, 0, 0, -1, 1, 1, 1, -1]


def test_mantel_is_spearmans_correlation_under_shuffled_nodes():
    generator = np.random.default_rng(0)
    points = generator.random((30, 2))
    near, far = pdist(points).round(1), pdist(points + generator.normal(0, 0.2, (30, 2)))
    rho, shuffled = mantel(squareform(near), squareform(far), 200, 0, silent)
    assert rho == pytest.approx(stats.spearmanr(near, far).statistic)
    order = np.random.default_rng([0, 1]).permutation(30)
    moved = squareform(squareform(far)[np.ix_(order, order)])
    assert shuffled[0] == pytest.approx(stats.spearmanr(near, moved).statistic)
    assert abs(shuffled.mean()) < 0.02 and shuffled.max() < rho
