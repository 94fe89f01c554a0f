import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from coinnet_gui.core.measures import MEASURES
from tests import naive
from tests.support import IRIS, MUNSINGEN, analyse, matrix_of
from tests.synthetic import clustered_counts, clustered_measurements, clustered_sets


def every_pair(values, measure, **settings):
    settings = {"scale": "none", **settings}
    return matrix_of(analyse(values, measure=measure, threshold="all", **settings).links)


# Five of these are also what R's vegan gives.
@pytest.mark.parametrize(
    ("measure", "value"),
    {
        "coincidence": 0.207692,
        "real-jaccard": 0.346154,
        "interiority": 0.6,
        "cosine": 0.623545,
        "pearson": -0.049713,
        "jaccard": 0.5,
        "dice": 0.666667,
        "overlap": 0.666667,
        "shared": 2,
        "brainerd-robinson": 0.516667,
        "bray-curtis": 0.514286,
        "morisita-horn": 0.618207,
        "chi-square": 0.361939,
        "euclidean": 0.386924,
    }.items(),
)
def test_worked_example(measure, value):
    table = [(12, 0, 5, 3), (4, 6, 5, 0), (0, 9, 1, 10)]
    assert every_pair(table, measure)[0, 1] == pytest.approx(value, abs=1e-6)


def test_every_measure_has_a_naive_twin():
    assert set(MEASURES) == {*naive.FOR_ANY, *naive.FOR_COUNTS}


@pytest.mark.parametrize(("alpha", "value"), [(0.5, 0.107143), (0.6, 0.171429), (0, -0.214286)])
def test_alpha_weighs_signs(alpha, value):
    found = every_pair([(1, -2, 3), (2, 1, 1)], "coincidence", alpha=alpha)
    assert found[0, 1] == pytest.approx(value, abs=1e-6)


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("filled", [0.02, 0.9])
def test_counts_agree_with_the_definition(measure, filled):
    generator = np.random.default_rng(1)
    values = generator.integers(1, 30, (150, 67)) * (generator.random((150, 67)) < filled)
    values[np.arange(150), np.arange(150) % 67] += 1
    expected = naive.similarities(values, measure, 0.3)
    np.testing.assert_allclose(every_pair(values, measure, alpha=0.3), expected, atol=1e-12)


@pytest.mark.parametrize("measure", naive.FOR_ANY)
@pytest.mark.parametrize("shape", [(2, 3), (129, 5), (260, 18)])
def test_signed_values_agree_with_the_definition(measure, shape):
    values = clustered_measurements(*shape, seed=2)
    values[::3, 0] = 0
    expected = naive.similarities(values, measure, 0.7)
    np.testing.assert_allclose(every_pair(values, measure, alpha=0.7), expected, atol=1e-12)


@pytest.mark.parametrize(
    ("measure", "metric"),
    [
        ("jaccard", "jaccard"),
        ("dice", "dice"),
        ("bray-curtis", "braycurtis"),
        ("cosine", "cosine"),
        ("pearson", "correlation"),
    ],
)
def test_agrees_with_scipy(measure, metric):
    values = np.random.default_rng(3).poisson(0.8, (60, 25))
    expected = squareform(
        1 - pdist(values > 0 if MEASURES[measure].implies == "presence" else values, metric)
    )
    np.testing.assert_allclose(every_pair(values, measure), expected, atol=1e-12)


def test_coincidence_of_sets_is_jaccard_times_overlap():
    sets = clustered_sets(80, 40, 0.2)
    product = every_pair(sets, "jaccard") * every_pair(sets, "overlap")
    np.testing.assert_allclose(every_pair(sets, "coincidence"), product, atol=1e-12)


def test_coincidence_of_proportions_follows_from_brainerd_robinson():
    counts = clustered_counts(60, 9)
    agreement = every_pair(counts, "brainerd-robinson")
    found = every_pair(counts, "coincidence", scale="proportions")
    np.testing.assert_allclose(found, agreement**2 / (2 - agreement), atol=1e-12)


@pytest.mark.parametrize("alpha", [0, 0.2, 1])
def test_coincidence_spans_its_range(alpha):
    found = every_pair([(1, -2), (1, -2), (-1, 2), (3, 1)], "coincidence", alpha=alpha)
    assert (found.min(), found.max()) == pytest.approx((-2 * (1 - alpha), 2 * alpha))


@pytest.mark.parametrize("measure", MEASURES)
def test_an_empty_row_stays_unlinked_and_changes_nothing(measure):
    values = np.random.default_rng(4).poisson(1.5, (12, 8))
    with_empty = every_pair(np.insert(values, 5, 0, axis=0), measure, kind="counts")
    assert not with_empty[5].any()
    rest = np.delete(np.delete(with_empty, 5, 0), 5, 1)
    np.testing.assert_allclose(rest, naive.similarities(values, measure), atol=1e-12)


@pytest.mark.parametrize("measure", ["coincidence", "cosine", "euclidean", "chi-square"])
def test_identical_rows_are_all_linked(measure):
    np.testing.assert_allclose(every_pair([(1, 0, 3)] * 4, measure), 1 - np.eye(4))


def test_near_duplicates_far_from_the_origin_keep_their_distance():
    values = 1e7 + np.random.default_rng(5).normal(size=(40, 6))
    values[1] = values[0] + 1e-6
    np.testing.assert_allclose(
        every_pair(values, "euclidean"), naive.similarities(values, "euclidean"), atol=1e-12
    )


@pytest.mark.parametrize(
    ("settings", "links"),
    [
        ({"alpha": 0.46}, 1370),
        ({"alpha": 0.48}, 1520),
        ({"alpha": 0.5}, 1663),
        ({"alpha": 0.52}, 1805),
        ({"alpha": 0.54}, 1925),
        ({"alpha": 0.56}, 2038),
        ({"measure": "real-jaccard"}, 2103),
        ({"measure": "cosine"}, 4113),
        ({"measure": "pearson"}, 5041),
        ({"measure": "interiority", "threshold": 0.9}, 5527),
        ({"alpha": 0, "rule": "below", "threshold": -0.5}, 3574),
        ({"threshold": None}, 1341),
    ],
)
def test_costas_iris_networks(settings, links):
    project = analyse(IRIS, **{"threshold": 0.5, **settings})
    assert len(project.links) == project.counts.links == links


def test_first_two_irises():
    assert matrix_of(analyse(IRIS, threshold=0.5).links)[0, 1] == pytest.approx(
        0.66696897, abs=1e-8
    )


@pytest.mark.parametrize(
    ("measure", "above", "at_least"),
    [("overlap", 78, 219), ("jaccard", 14, 22), ("dice", 44, 67), ("coincidence", 10, 13)],
)
def test_munsingen_graves(measure, above, at_least):
    strict = analyse(MUNSINGEN, measure=measure, threshold=0.5)
    assert (len(strict.links), strict.counts.ties) == (above, at_least - above)
    assert (
        len(analyse(MUNSINGEN, measure=measure, threshold=0.5, rule="at-least").links) == at_least
    )
