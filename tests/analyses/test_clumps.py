import numpy as np
import pytest
import scipy

from coinnet_gui.analyses.evidence import residuals
from coinnet_gui.analyses.evidence.clumps import split_into_clumps
from coinnet_gui.core.tables import as_table
from tests import known_tables as known

rng = np.random.default_rng


def clumps_of(values):
    return split_into_clumps(as_table(values), True, False, rng(0))


def test_null_tables_keep_each_types_total_and_no_clump_is_under_one_find():
    values = known.catalogue(rng(2), 40)
    null = clumps_of(values).dealt(rng(0))
    assert np.allclose(null.sum(axis=0), values.sum(axis=0)) and null.data.min() >= 1 - 1e-9


@pytest.mark.parametrize("by_row", [True, False])
def test_a_resample_empties_no_node_and_fills_no_cell(by_row):
    values = known.catalogue(rng(3), 40)
    again = clumps_of(values).resampled(as_table(values), by_row, rng(0)).toarray()
    assert (again.any(axis=int(by_row)) == values.any(axis=int(by_row))).all()
    assert not again[values == 0].any()


def in_four_sherds(pots, dice):
    return pots + dice.poisson(dice.gamma(pots, 3.0)).astype(float)


@pytest.mark.parametrize("pots", [6, 2000])
def test_resamples_vary_as_another_dig_would(pots):
    dice = rng(9)
    sherds = in_four_sherds(dice.poisson(pots, (20, 10)), dice)
    clumps = clumps_of(sherds)
    again = [clumps.resampled(as_table(sherds), True, dice).toarray() for _ in range(20)]
    assert np.std(again - sherds) == pytest.approx(sherds.std(), rel=0.25)


def test_structure_does_not_pass_for_clumping():
    pots = known.counted_groups(rng(4), 120)
    # A geometric clump with mean 4 has a variance over its mean of 2 × 4 − 1.
    for values, true in (pots, 1), (in_four_sherds(pots, rng(4)), 7):
        assert np.median(clumps_of(values).clumping) == pytest.approx(true, rel=0.25)


def test_sparse_sums_equal_the_plain_ones(monkeypatch):
    y = known.one_assemblage(rng(5), 30, 12, 20)
    z = np.sqrt(y) - np.sqrt(scipy.stats.contingency.expected_freq(y))
    ends = np.array(np.triu_indices(30, 1), np.int32)
    cosines = np.tanh(residuals.departure_cosines(as_table(y), *ends)) / 0.99
    assert np.allclose(cosines, 1 - scipy.spatial.distance.pdist(z, "cosine"))
    arguments = as_table(y), y.sum(axis=1), y.sum(axis=0)
    exact = residuals.shared_departure(*arguments)
    monkeypatch.setattr(residuals, "MOST_EXACT", 0)
    assert residuals.shared_departure(*arguments) == pytest.approx(exact, rel=1e-4)
