from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.stats import hypergeom, wasserstein_distance_nd

from snc_search.errors import UnsupportedError
from snc_search.extraction.matrix import Matrix
from snc_search.methods import catalogue, find
from snc_search.text.document_vectors import DocumentVectors
from snc_search.weighting.context import context
from snc_search.weighting.measures import association, cf, cosine, dice, euclidean, jaccard, shared_documents
from snc_search.weighting.movers import dmd
from snc_search.weighting.pretest import veracity
from snc_search.weighting.support import support

TABLES = arrays(
    float,
    array_shapes(min_dims=2, max_dims=2, max_side=6),
    elements=st.sampled_from([0, 0, 1e-8, 0.25, 0.5, 1 - 1e-8]),
    fill=st.nothing(),
)
SMALL = [[1, 1, 0], [1, 0.5, 0], [1, 0, 1], [0, 0, 0]]
CO_OCCURRENCE = [cf, dice, jaccard, cosine, association]


def matrix_of(table):
    table = np.asarray(table, dtype=float)
    rows, columns = np.nonzero(table)
    names = [f"phrase {column}" for column in range(table.shape[1])]
    return Matrix(names, names, len(table), rows, columns, table[rows, columns])


def upper(weights):
    return weights[np.triu_indices(len(weights), 1)]


@pytest.mark.parametrize("name", catalogue("measure"))
class TestEveryMeasure:
    @pytest.fixture(autouse=True)
    def needs(self, name, request):
        method = find("measure", name)
        wordnet = [request.getfixturevalue("wordnet")] if "wordnet" in method.needs else []

        def measure(matrix):
            # Vectors that follow from the rows, so that they move with them.
            points = np.column_stack([matrix.sparse().sum(1), np.ones(matrix.documents)])
            vectors = [DocumentVectors(points, np.ones(len(points)))] if "vectors" in method.needs else []
            return method.function(matrix, *vectors, *wordnet)

        self.measure = measure

    @given(table=TABLES)
    def test_gives_finite_symmetric_weights_without_loops(self, name, table):
        weights = self.measure(matrix_of(table))
        assert weights.shape == (table.shape[1], table.shape[1])
        assert np.isfinite(weights).all() and (weights >= 0).all()
        assert (weights == weights.T).all() and not weights.diagonal().any()

    def test_ignores_the_order_of_documents_and_phrases(self, name):
        measure = self.measure
        table = np.random.default_rng(0).choice([0, 0.3, 0.9], (12, 5))
        turned = measure(replace(matrix_of(table[::-1, ::-1]), labels=matrix_of(table).labels[::-1]))
        assert turned[::-1, ::-1] == pytest.approx(measure(matrix_of(table)))

    @pytest.mark.parametrize("shape", [(0, 0), (3, 0), (0, 3), (3, 3)])
    def test_takes_an_empty_matrix(self, name, shape):
        weights = self.measure(matrix_of(np.zeros(shape)))
        assert weights.shape == (shape[1], shape[1]) and np.isfinite(weights).all()

    def test_has_a_summary(self, name):
        assert find("measure", name).summary.endswith(".")


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        (cf, [2, 1, 0]),
        (dice, [4 / 5, 2 / 4, 0]),
        (jaccard, [2 / 3, 1 / 3, 0]),
        (association, [4 / 3, 4 / 3, 0]),
        (cosine, [1.5 / 3.75**0.5, 1 / 3**0.5, 0]),
        (euclidean, [1 - 1.25**0.5 / 1.5, 1 - 2**0.5 / 1.5, 0]),
    ],
)
def test_known_weights(measure, expected):
    assert upper(measure(matrix_of(SMALL))) == pytest.approx(expected)


def test_shared_documents_has_each_phrases_own_count_on_the_diagonal():
    assert shared_documents(matrix_of(SMALL)).tolist() == [[3, 2, 1], [2, 2, 0], [1, 0, 1]]


@pytest.mark.parametrize("measure", CO_OCCURRENCE)
@given(table=TABLES)
def test_co_occurrence_measures_pass_the_pretest(measure, table):
    assert veracity(measure(matrix_of(table)), matrix_of(table)) == 1.0


def test_cosine_keeps_the_faintest_link():
    weights = cosine(matrix_of([[1e-8, 1e-8, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]))
    assert (upper(weights) > 0).tolist() == [True, False, False]


def test_counts_do_not_overflow():
    assert association(matrix_of(np.ones((70_000, 2))))[0, 1] == 1


@pytest.mark.parametrize("seed", range(3))
def test_dmd_matches_the_unreduced_transport_problem(seed):
    table = np.tile(np.random.default_rng(seed).choice([0, 0.4, 1], (8, 4)), (2, 1))[:11]
    distances = np.array([wasserstein_distance_nd(table, table, x, y) for x, y in combinations(table.T, 2)])
    assert upper(dmd(matrix_of(table))) == pytest.approx(1 - distances / distances.max(), abs=1e-9)


def test_dmd_joins_twins_and_leaves_out_an_absent_phrase():
    weights = dmd(matrix_of([[1, 1, 0, 0], [0, 0, 1, 0]]))
    assert upper(weights).tolist() == [1, 0, 0, 0, 0, 0]


@pytest.mark.parametrize("shape", [(5_001, 2), (1_000, 200)])
def test_dmd_refuses_what_would_take_too_long(shape):
    with pytest.raises(UnsupportedError, match="fewer documents or vertices"):
        dmd(matrix_of(np.ones(shape)))


@pytest.mark.parametrize(
    ("links", "expected"), [((1, 1, 0), 1), ((0, 0, 1), -1), ((1, 0, 0), 0.5), ((1, 1, 1), 0), ((0, 0, 0), 0)]
)
def test_known_veracity(links, expected):
    weights = np.zeros((3, 3))
    weights[np.triu_indices(3, 1)] = links
    assert veracity(weights + weights.T, matrix_of(SMALL)) == expected


def test_one_wrong_pair_among_half_a_million_fails_the_pretest():
    matrix = matrix_of(np.kron(np.eye(2), np.ones(500)))
    weights = cf(matrix)
    weights[0, -1] = weights[-1, 0] = 1
    assert 0.9999 < veracity(weights, matrix) < 1


def test_context_by_hand_and_with_copies_as_one_document():
    table = np.array([[1, 1, 0]] * 8 + [[0, 1, 1]] + [[0, 0, 1]] * 23)
    alike, weights = np.ones((32, 1)), np.ones(32)
    expected = 8 * 9 / 32
    z = (2 * (8 * np.log(8 / expected) - 8 + expected)) ** 0.5
    found = context(matrix_of(table), DocumentVectors(alike, weights))
    assert (found[0, 1], found[0, 2]) == (pytest.approx(np.log1p(np.exp(z))), 0)
    assert 0 < found[1, 2] < found[0, 1] / 1000
    weights[:8] = 1 / 8
    assert context(matrix_of(table), DocumentVectors(alike, weights))[0, 1] < found[0, 1] / 2


@given(table=TABLES)
def test_a_links_p_is_the_hypergeometric_tail(table):
    pairs, counts = np.column_stack(np.triu_indices(table.shape[1], 1)), (table > 0).sum(0)
    found = support(matrix_of(table), pairs)
    assert found.p == pytest.approx(hypergeom.sf(found.documents - 1, len(table), *counts[pairs].T))
    assert found.expected == pytest.approx(counts[pairs].prod(1) / len(table))
