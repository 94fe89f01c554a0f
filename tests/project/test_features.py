import numpy as np
import pandas as pd
import pytest
from scipy import stats

from coinnet_gui.core.errors import InputError, Question
from tests.support import IRIS, MUNSINGEN, analyse, matrix_of

POSITIVE = np.random.default_rng(0).lognormal(size=(9, 4))
RATIOS = POSITIVE / stats.gmean(POSITIVE, axis=1, keepdims=True)


@pytest.mark.parametrize(
    ("scale", "expected"),
    [
        ("none", POSITIVE),
        ("presence", np.ones_like(POSITIVE)),
        ("proportions", POSITIVE / POSITIVE.sum(1, keepdims=True)),
        ("standardise", stats.zscore(POSITIVE, ddof=1)),
        ("log-standardise", stats.zscore(np.log10(POSITIVE), ddof=1)),
        ("clr", np.log(RATIOS / stats.gmean(RATIOS, axis=0))),
    ],
)
def test_scalings(scale, expected):
    np.testing.assert_allclose(
        analyse(POSITIVE, scale=scale).builder.features.table.toarray(), expected
    )


def test_variables_are_standardised_before_they_become_nodes():
    project = analyse(IRIS, nodes="columns", measure="pearson", threshold="all")
    assert matrix_of(project.links)[0, 2] == pytest.approx(0.8718, abs=1e-4)


def test_proportions_are_those_of_the_nodes():
    table = analyse(POSITIVE, nodes="columns", scale="proportions").builder.features.table
    np.testing.assert_allclose(table.sum(axis=1), np.ones(4))


def test_munsingen_types_as_nodes():
    types = pd.read_csv(MUNSINGEN, index_col=0).to_numpy().T
    project = analyse(MUNSINGEN, nodes="columns", measure="shared", threshold=0.0)
    assert np.array_equal(matrix_of(project.links), (types @ types.T) * (1 - np.eye(70)))


def test_a_constant_variable_is_left_out_and_named():
    project = analyse(np.insert(POSITIVE, 1, 0.1, axis=1), measure="pearson")
    assert project.builder.features.table.shape == (9, 4)
    assert "never varies: “c1”" in project.builder.notes[0]


@pytest.mark.parametrize(
    ("values", "settings", "kind"),
    [
        ([(1, 0), (1, 1)], {}, "presences"),
        ([(3, 0, 1), (2, 5, 7), (1, 1, 1)], {}, "counts"),
        ([(20.5, 79.5, 0), (60, 0, 40)], {}, "amounts"),
        ([(0.25, 0.75, 0), (0.6, 0, 0.4)], {}, "amounts"),
        ([(20.5, 79.5), (60, 40)], {}, "compositions"),
        ([(1.5, 2), (3, 4)], {}, "measurements"),
        ([(-1, 0), (0, 4)], {}, "measurements"),
        ([(51, 35), (49, 30)], {"measure": "bray-curtis"}, "counts"),
        ([(51, 35), (49, 30)], {"scale": "standardise"}, "measurements"),
    ],
)
def test_proposed_kind(values, settings, kind):
    assert analyse(values, **settings).builder.prepared.kind.name == kind


@pytest.mark.parametrize(
    "values",
    [[(51, 35), (49, 30)], [*[(20.5, 79.5)] * 5, (0, 100)], [*[(0.25, 0.75)] * 5, (1, 0)]],
    ids=["whole numbers", "percentages", "shares"],
)
def test_with_hardly_a_zero_the_kind_is_a_question(values):
    with pytest.raises(Question) as question:
        analyse(values).links
    assert question.value.setting == "kind"


@pytest.mark.parametrize(
    ("values", "settings", "message"),
    [
        ([(1, 2), (3, -4)], {"measure": "bray-curtis"}, "row “r1”, column “c1” is -4"),
        ([(1, 2), (3, -4)], {"scale": "proportions"}, "needs values of 0 or more"),
        ([(1, 2), (3, -4)], {"kind": "counts"}, "Counts cannot be negative"),
        ([(1, 0), (3, 4.5)], {"scale": "clr"}, "above 0, but row “r0”, column “c1” is 0"),
        ([(1, 0), (3, 4)], {"measure": "jaccard", "scale": "standardise"}, "works on presence"),
        ([(1, 0, 2)], {}, "only one row"),
        ([(1.5, 2)] * 3, {}, "All rows are identical"),
        ([(1, 0), (3, 4)], {"measure": "brainerd-robinson", "threshold": 130.0}, "use T = 0.65"),
    ],
)
def test_senseless_combinations_are_refused(values, settings, message):
    with pytest.raises(InputError, match=message):
        analyse(values, **settings).links


GAPPY = "id,a,b,c\np,1.5,NA,7\nq,2.5,4,8\nr,,5,9\ns,4.5,9,10\n"


def test_missing_values_are_never_filled_unasked(sheet):
    with pytest.raises(Question, match=r"2 values are missing: row 2 \(“p”\), column “b” is “NA”"):
        analyse(sheet(GAPPY)).links


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ("drop-rows", [(2.5, 4, 8), (4.5, 9, 10)]),
        ("drop-columns", [(7,), (8,), (9,), (10,)]),
        ("median", [(1.5, 5, 7), (2.5, 4, 8), (2.5, 5, 9), (4.5, 9, 10)]),
        ("zero", [(1.5, 0, 7), (2.5, 4, 8), (0, 5, 9), (4.5, 9, 10)]),
    ],
)
def test_ways_with_missing_values(sheet, choice, expected):
    samples = analyse(sheet(GAPPY), missing=choice).builder.prepared.samples
    assert np.array_equal(samples.values.toarray(), expected)


def test_half_the_detection_limit(sheet):
    project = analyse(sheet("id,a,b\np,<0.5,2.5\nq,1.5,3\n"), missing="half-limit")
    assert project.builder.prepared.samples.values[0, 0] == 0.25
    with pytest.raises(Question, match="no detection limit"):
        analyse(sheet("id,a,b\np,bdl,2.5\nq,1.5,3\n"), missing="half-limit").links


def test_a_blank_among_counts_is_zero_but_na_is_not(sheet):
    assert analyse(sheet("id,a,b\np,3,\nq,2,5\n")).builder.prepared.samples.values[0, 1] == 0
    with pytest.raises(Question, match="1 value is missing"):
        analyse(sheet("id,a,b\np,3,\nq,2,NA\n")).links


def test_a_row_with_no_values_stays_unlinked_when_filled(sheet):
    path = sheet("id,a,b\np,1.5,2\nq,NA,NA\nr,2.5,3\ns,1.6,2.1\n")
    project = analyse(path, missing="median", measure="euclidean", threshold=0.0)
    assert project.links.degree.tolist() == [1, 0, 1, 2]


def test_trying_a_count_measure_never_turns_missing_measurements_into_zeros(sheet):
    path = sheet(GAPPY.replace("NA", "3"))
    with pytest.raises(Question, match="is blank"):
        analyse(path, measure="brainerd-robinson").links
    assert len(analyse(path, measure="brainerd-robinson", missing="drop-rows").nodes) == 3
