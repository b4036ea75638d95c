import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from snc_search.extraction.candidates import windows
from snc_search.extraction.phrases.acronyms import long_form
from snc_search.extraction.ranking import ranked
from snc_search.extraction.selection.cohesion import PRIOR_PAIRS, cohesion
from snc_search.extraction.selection.top import by_top
from snc_search.text import assembly
from snc_search.text.language import Language
from snc_search.weighting.measures import cf
from snc_search.weighting.network import backbone
from tests.support import extract, read_rows, text_of


def documents_of(matrix):
    return {label: sorted(matrix.rows[matrix.columns == column].tolist()) for column, label in enumerate(matrix.labels)}


def top_of(*documents, vertices=10, **settings):
    text = text_of(*documents)
    return documents_of(by_top(text, extract("tf", text), vertices, **settings))


def test_only_a_documents_best_count_but_all_occurrences_are_kept():
    text = text_of("floods trees roofs", "floods trees roofs", "trees roofs floods", "walls roofs")
    spans = windows(text, np.ones(len(text.sentence), bool), 1)
    matrix = by_top(text, ranked(text, spans, -text.offset[spans.start]), 2, k=1, clean=False)
    assert documents_of(matrix) == {"floods": [0, 1, 2], "trees": [0, 1, 2]}


def test_it_grows_within_the_largest_component():
    island, mainland = (
        ["The volcano, the volcano."] * 5,
        ["The rain and the roofs.", "The roofs and the walls."] * 2,
    )
    assert set(top_of(*island, *mainland)) == {"rain", "roofs", "walls"}


def test_an_occurrence_inside_a_longer_vertex_counts_only_for_it():
    nested = ["The energy trading of the grid."] * 3
    free = ["The energy of the grid.", "The energy trading and the energy of the grid."]
    assert top_of(*nested, *free) == {
        "energy trading": [0, 1, 2, 4],
        "grid": [0, 1, 2, 3, 4],
        "energy": [3, 4],
    }
    assert "trading" in top_of(*nested, *free, clean=False)


def test_an_acronym_and_a_hyphen_join_their_plain_form():
    documents = [
        "The urban heat island (UHI) and the land use.",
        "The UHI and the land-use.",
        "The UHIs and the land use.",
    ]
    assert top_of(*documents) == {"urban heat island": [0, 1, 2], "land use": [0, 1, 2]}


def test_an_acronym_with_two_meanings_follows_each_documents_own():
    one, other = "A heat pump (HP) in the city.", "A health policy (HP) in the city."
    found = top_of(one, one, other, other, "The HP in the city.")
    assert (found["heat pump"], found["health policy"]) == ([0, 1], [2, 3])


@pytest.mark.parametrize(
    ("acronym", "before", "expected"),
    [
        ("P2P", "a platform for peer-to-peer", "peer-to-peer"),
        ("IoT", "in the Internet of Things", "Internet of Things"),
        ("PV", "power from photovoltaic", "photovoltaic"),
        ("SSS", "some small steady state", "small steady state"),
        ("USA", "studies in Boston", ""),
    ],
)
def test_long_forms(acronym, before, expected):
    assert " ".join(long_form(acronym, before.split())) == expected


def test_scraps_are_never_vertices():
    document = "In this paper, Smith et al. show the experimental results in Fig. 2 for 2020."
    document += " The data model is a system for the floods."
    assert set(top_of(document, document)) == {"Smith", "data model", "floods"}


@pytest.fixture(scope="module")
def example():
    text = text_of(*(row["text"] for row in read_rows()[:40]))
    return text, extract("tfidf", text)


@given(vertices=st.integers(3, 80), k=st.integers(1, 15), clean=st.booleans())
def test_the_network_is_connected_by_construction(example, vertices, k, clean):
    matrix = by_top(*example, vertices, k=k, clean=clean)
    assert len(set(matrix.labels)) == vertices
    assert backbone(cf(matrix), vertices).connected
    assert np.bincount(matrix.columns).min() >= 2


def test_specificity_prefers_phrases_that_are_key_wherever_they_occur_if_they_fill_the_network():
    def first_of(shared, vertices):
        text = text_of(*[f"floods roofs {shared}"] * 3, *[f"roofs {shared}"] * 4)
        spans = windows(text, np.ones(len(text.sentence), bool), 1)
        ranking = ranked(text, spans, -text.offset[spans.start])
        return [by_top(text, ranking, vertices, k=1, specificity=value, clean=False).labels[0] for value in (0, 0.5)]

    assert first_of("walls doors pipes", 5) == ["roofs", "floods"]
    assert first_of("walls", 3) == ["roofs", "roofs"]


def test_a_phrase_that_is_always_cut_short_is_no_vertex():
    found = top_of(*(f"The solar energy {noun} of the city." for noun in ("market", "tariff", "plant")))
    assert "city" in found
    assert "solar energy" not in found


def test_nouns_that_look_like_plurals_of_filler_are_subjects():
    text = text_of(*["The news of the goods, and the new results of the studies."] * 2)
    assert sorted(by_top(text, extract("tf", text), 10).labels) == ["goods", "news"]


def test_cohesion_is_the_mean_cosine_of_a_phrases_documents_over_that_of_all():
    held = np.random.default_rng(0).random((30, 12)) < 0.25
    held[:, 0], held[:, 11] = True, False
    held[:8, 1:4] = held[:8, 11] = True
    vectors = held * np.log(31 / held.sum(0))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)

    def cosines(rows):
        return (rows @ rows.T)[~np.eye(len(rows), dtype=bool)]

    subject = cosines(vectors[:8, :11]) / cosines(vectors).mean()
    expected = [1, (subject.sum() + PRIOR_PAIRS) / (len(subject) + PRIOR_PAIRS)]
    assert expected[1] > 1.2
    assert cohesion(*np.nonzero(held), np.array([0, 11])) == pytest.approx(expected)


def test_other_languages_have_filler_too():
    text = assembly.text_of(["Die Ergebnisse der Studie und die Wärmepumpe."] * 2, Language("de"))
    assert by_top(text, extract("tf", text), 10).labels == ["Wärmepumpe"]
