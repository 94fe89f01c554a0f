import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

from coinnet_gui.core import limits, work
from coinnet_gui.core.engine import scanners, sources
from coinnet_gui.core.errors import InputError
from coinnet_gui.core.measures import MEASURES
from coinnet_gui.core.tables import as_table
from tests import naive
from tests.support import analyse, matrix_of
from tests.synthetic import clustered_counts, clustered_measurements, clustered_sets


@pytest.mark.parametrize(("rule", "links"), [("above", 0), ("at-least", 1), ("below", 0)])
def test_rounding_never_decides_a_tie(rule, links):
    project = analyse([(7, 3), (4, 6)], measure="brainerd-robinson", threshold=0.7, rule=rule)
    assert (len(project.links), project.counts.ties) == (links, 1)


@pytest.mark.parametrize(
    ("rule", "threshold"), [("at-least", 0.0), ("above", -1.0), ("below", 0.9)]
)
def test_a_pair_with_nothing_in_common_is_never_linked(rule, threshold):
    sets = [(1, 1, 0), (0, 1, 1), (0, 0, 1)]
    found = matrix_of(analyse(sets, measure="jaccard", threshold=threshold, rule=rule).links)
    assert (found[0, 2], np.count_nonzero(found)) == (0, 4)


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("rule", ["above", "at-least", "below"])
def test_the_float32_screen_loses_no_pair_at_the_edge(measure, rule):
    values = clustered_counts(70, 30, seed=6)
    expected = naive.similarities(values, measure)
    upper = expected[np.triu_indices(70, 1)]
    for edge in np.sort(upper)[[50, 1200, -40]]:
        for threshold in {edge - 1e-10, edge, edge + 1e-10 * (edge < 1 - 1e-9)}:
            passing = {
                "above": upper > threshold + 1e-12,
                "at-least": upper >= threshold - 1e-12,
                "below": upper < threshold - 1e-12,
            }[rule]
            settings = {"measure": measure, "scale": "none", "rule": rule}
            found = analyse(values, threshold=float(threshold), **settings).links
            assert len(found) == np.sum(passing & (abs(upper) > 1e-12))


@pytest.mark.parametrize("filled", [0.0005, 0.05])
def test_the_sparse_path_agrees_with_the_dense(filled):
    generator = np.random.default_rng(7)
    table = as_table(generator.random((700, 900)) * (generator.random((700, 900)) < filled))
    table = table[np.flatnonzero(np.diff(table.indptr))]
    rows, test = np.arange(table.shape[0], dtype=np.int32), (0.4, 1.0, 0.0)
    for triangle in True, False:
        dense, sparse = (
            kind(table, MEASURES["coincidence"]).scan(rows, triangle, test).in_order()
            for kind in (scanners.TileScanner, scanners.IndexScanner)
        )
        assert len(dense) > 20
        np.testing.assert_allclose(matrix_of(dense), matrix_of(sparse), rtol=1e-14, atol=0)


def test_each_kind_of_table_takes_its_own_path():
    sparse, dense = as_table(clustered_sets(300, 400, 0.01)), as_table(clustered_counts(300, 9))
    assert scanners.best_scanner(sparse, MEASURES["jaccard"]) is scanners.IndexScanner
    assert scanners.best_scanner(dense, MEASURES["bray-curtis"]) is scanners.TileScanner
    assert scanners.best_scanner(dense, MEASURES["cosine"]) is scanners.BlasScanner


@pytest.mark.parametrize("measure", ["coincidence", "pearson", "euclidean"])
def test_results_do_not_depend_on_cores_or_blocks(measure, monkeypatch):
    values, results = clustered_measurements(1700, 7), []
    for cores, steps, capacity in (1, 1e8, 1 << 20), (5, 1e3, 10):
        monkeypatch.setattr(work, "core_count", lambda cores=cores: cores)
        monkeypatch.setattr(sources, "BLOCK_STEPS", steps)
        monkeypatch.setattr(scanners, "FIRST_CAPACITY", capacity)
        project = analyse(values, measure=measure)
        links = project.links
        results.append(
            (
                links.source,
                links.target,
                links.weight,
                project.layout.xy,
                project.communities.group,
            )
        )
    for one, other in zip(*results, strict=True):
        assert np.array_equal(one, other)


def test_a_large_table_never_takes_the_memory_of_all_pairs():
    values = clustered_measurements(12_000, 6)
    analyse(values[:10], threshold=0.8).links
    tracemalloc.start()
    links = analyse(values, threshold=0.8).links
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(links) > 1000
    assert peak < 12_000**2  # one byte a pair would already be more


def test_too_low_a_threshold_is_refused_with_one_that_fits(monkeypatch):
    monkeypatch.setattr(limits, "MAX_LINKS", 50_000)
    values = clustered_measurements(2500, 5)
    with pytest.raises(InputError, match=r"limit is 50,000\. T = [\d.]+ would fit") as refusal:
        analyse(values, threshold=0.0).links
    fitting = float(str(refusal.value).split("T = ")[1].split()[0])
    assert 5_000 < len(analyse(values, threshold=fitting).links) <= 50_000


def test_too_many_duplicates_are_refused_by_name(monkeypatch):
    monkeypatch.setattr(limits, "MAX_LINKS", 1000)
    with pytest.raises(InputError, match="exactly alike"):
        analyse([(1, 0, 1)] * 200).links


def test_cancelling_stops_the_scan_and_spoils_nothing():
    project, shares = analyse(clustered_measurements(3000, 4), threshold=0.9), []

    def cancel_part_way(step, share):
        if step.startswith("Comparing"):
            shares.append(share)
            if share > 0.3:
                raise work.Cancelled

    with pytest.raises(work.Cancelled):
        replace(project, progress=cancel_part_way).links
    assert max(shares) < 0.6
    assert len(project.links) == len(analyse(clustered_measurements(3000, 4), threshold=0.9).links)


@pytest.mark.parametrize("measure", ["coincidence", "real-jaccard", "interiority"])
@pytest.mark.parametrize("spread", [0, 6, 40])
def test_the_screen_holds_for_signed_rows_of_very_unlike_sizes(measure, spread):
    generator = np.random.default_rng(8)
    values = generator.normal(size=(120, 40)) * 10 ** generator.uniform(-spread, spread, (120, 1))
    upper = naive.similarities(values, measure, 0.3)[np.triu_indices(120, 1)]
    for edge in np.sort(upper)[[-5, -300]]:
        found = analyse(values, measure=measure, scale="none", alpha=0.3, threshold=edge - 1e-10)
        assert len(found.links) == np.sum((upper > edge - 1e-10 + 1e-12) & (abs(upper) > 1e-12))
