"""The default search finds the themes that are there, and says so when there are none."""

import json
import random
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_mutual_info_score

import snc_search
from snc_search.analysis.chance import shuffled
from snc_search.analysis.resampling import best_overlaps
from snc_search.analysis.themes.assignment import NO_THEME, Assignment
from snc_search.report.results.notes import NO_THEMES
from snc_search.text.arrays import unit
from snc_search.text.document_vectors import document_vectors
from tests.support import AWKWARD, SMALL, SUBJECTS, planted_rows

OPTIONS = {"model": "words", "vertices": 24, "progress": False}
OUTLIER = {"text": "The violinist tuned her instrument while the conductor waited for the orchestra to settle down."}


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planted")
    return snc_search.search([*planted_rows(), OUTLIER], **OPTIONS, store=folder / "store", out=folder / "out")


def test_every_document_gets_its_theme_but_an_outlier(planted):
    documents = pd.read_csv(planted.out / "documents.csv")
    assert documents.community.isna().tolist() == [False] * (len(documents) - 1) + [True]
    assert adjusted_mutual_info_score(documents.label[:-1], documents.community[:-1]) > 0.95
    assert documents.fit.iloc[-1] < documents.fit[:-1].min()
    assert planted.summary["without_theme"] == 1
    assert "1 of them in no theme" in (planted.out / "report.html").read_text(encoding="utf-8")


def test_real_themes_are_solid_and_beyond_chance(planted):
    assert pd.read_csv(planted.out / "communities.csv").stability.min() > 0.9
    assert planted.chance.has_themes
    assert planted.best.q > planted.chance.q
    assert (planted.best.extractor, planted.best.supported) == ("pretrained", True)


def test_the_corpuss_own_subject_is_named_and_is_no_vertex(planted):
    assert planted.subject == ("climate adaptation",)
    assert not [phrase for phrases in planted.communities.values() for phrase in phrases if "adaptation" in phrase]


def test_documents_counts_every_mention_under_any_selection(planted, store, corpus_file):
    for result in planted, snc_search.search(corpus_file, **SMALL, selections="top"):
        vertices, texts = (
            pd.read_csv(result.out / "vertices.csv"),
            pd.Series([each.text for each in result.corpus.documents]),
        )
        for vertex in vertices.itertuples():
            pattern = rf"(?<![\w-])(?:{vertex.variants.replace('; ', '|')})(?![\w-])"
            assert texts.str.contains(pattern, case=False).sum() == vertex.documents


def test_terms_are_a_thesaurus_that_changes_nothing_until_it_is_edited(finished, store, corpus_file):
    terms = pd.read_csv(finished.out / "terms.csv")
    assert set(terms.label[terms.on_map]) == {phrase for each in finished.communities.values() for phrase in each}
    assert terms.documents.is_monotonic_decreasing
    assert snc_search.search(corpus_file, **SMALL, thesaurus=finished.out / "terms.csv").name == finished.name


@pytest.mark.parametrize(("seed", "report"), [(0, True), (1, False)])
def test_independent_random_phrases_have_no_themes(seed, report, store):
    draw, phrases = random.Random(seed), [phrase for each in SUBJECTS.values() for phrase in each]
    texts = [
        "We looked at the {}, the {} and the {}. Then we turned to the {} and to the {}.".format(
            *draw.sample(phrases, 5)
        )
        for _ in range(300)
    ]
    result = snc_search.search(texts, **OPTIONS, report=report)
    assert result.notes[0] == NO_THEMES
    assert not json.loads((result.out / "summary.json").read_text())["chance"]["has_themes"]


def test_a_map_of_coincidences_cannot_win(store):
    options = {
        "extractors": "singlerank",
        "selections": "cover,top",
        "measures": "context,association",
        "detectors": "leiden",
    }
    trials = snc_search.search("example", **options, model="words", report=False).trials
    assert trials.supported.is_monotonic_decreasing
    assert trials.supported.iloc[[0, -1]].tolist() == [True, False]
    assert trials.shortfall.iloc[-1].startswith("has ")


def test_spellings_are_one_vertex(store):
    result = snc_search.search(AWKWARD / "spellings.csv", extractors="tfidf,positionrank", model="words", report=False)
    labels = [*result.subject, *(phrase for phrases in result.communities.values() for phrase in phrases)]
    for pair in "risk behaviou?r", "tumou?r growth", "urbani[sz]ation", "health ?care", "child(ren)?":
        assert len([label for label in labels if re.fullmatch(pair, label)]) == 1, (pair, labels)


def test_the_seed_changes_no_phrase(finished, store, corpus_file):
    other = snc_search.search(corpus_file, **SMALL, seed=5, report=False)
    keys = [
        {trial.outcome.pipeline: trial.outcome.matrix.keys for trial in each.standings} for each in (finished, other)
    ]
    assert keys[0] == keys[1]


def test_copies_and_one_authors_series_share_a_vote():
    first, second, third = np.eye(8)[:3]
    series = [second + 0.7 * each for each in np.eye(8)[3:7]]
    embeddings = unit(np.array([first] * 5 + series + [third]))
    weights = document_vectors(embeddings, np.array([-1] * 5 + [0, 0, 0, 1, 0])).weights
    assert weights.tolist() == pytest.approx([1 / 5] * 5 + [1 / 3] * 3 + [1, 1])


def test_shuffling_keeps_every_count(finished):
    matrix = finished.standings[0].outcome.matrix
    before, after = matrix.mentions().toarray(), shuffled(matrix, 0).mentions().toarray()
    assert (before.sum(0).tolist(), before.sum(1).tolist()) == (after.sum(0).tolist(), after.sum(1).tolist())
    assert (before * after).sum() < before.sum() / 2


def test_a_themes_overlap_is_with_its_nearest():
    other = Assignment(np.array([1, 1, 0, 0, 0, NO_THEME]), np.ones(6))
    assert best_overlaps(np.array([0, 0, 0, 1, 1, 1]), other, 3).tolist() == pytest.approx([2 / 3, 1 / 2, 0])
