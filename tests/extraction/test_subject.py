import numpy as np
from scipy.sparse import csc_array

from snc_search.extraction.phrases.occurrences import occurrences
from snc_search.extraction.ranking import ranked
from snc_search.extraction.selection.candidate_phrases import CandidatePhrases, candidate_phrases
from snc_search.extraction.selection.subject import corpus_subject
from tests.support import text_of


def subject_of(phrases):
    """Each phrase has its mentions, its votes and its cohesion, in 100 documents."""
    keys, (mentions, votes, cohesion) = list(phrases), np.array(list(phrases.values())).T
    tables = (csc_array(np.arange(100)[:, None] < each, dtype=float) for each in (votes, mentions))
    candidates = CandidatePhrases(keys, *tables, np.ones(len(keys), bool), np.arange(len(keys)))
    subject, is_general = corpus_subject(candidates, cohesion, np.array([f" {key} " for key in keys]))
    return subject, [key for key, general in zip(keys, is_general, strict=True) if not general]


def test_a_kind_of_the_subject_stays_and_another_wording_of_it_goes():
    phrases = {"leukemia": (80, 50, 0), "chronic leukemia": (17, 17, 0.12), "leukemia cell": (17, 2, 0.12)}
    assert subject_of(phrases | {"stem cell": (17, 2, 0)}) == (["leukemia"], ["chronic leukemia", "stem cell"])


def test_a_term_in_most_documents_is_the_subject_even_if_the_extractor_ranks_it_low():
    phrases = {
        "petri net": (85, 3, 0),
        "petri net theory": (10, 3, 0),
        "system": (85, 3, 0),
        "immune system": (9, 3, 0),
    }
    assert subject_of(phrases) == (["petri net"], ["immune system"])


def test_a_fairly_key_word_that_is_left_off_is_named_and_phrases_with_it_stay():
    assert subject_of({"brain": (44, 12, 0), "brain injury": (9, 3, 0)}) == (["brain"], ["brain injury"])


def test_a_part_of_a_name_that_an_acronym_stands_for_is_no_candidate():
    name = "The European Centre for Medium-Range Weather Forecasts"
    text = text_of(*(f"{name} {more} measures soil moisture." for more in ("(ECMWF)", "also", "often")))
    spans = occurrences(text, ["weather forecast", "soil moistur"])
    found = candidate_phrases(text, ranked(text, spans, np.ones(len(spans))), 10, 10)
    assert dict(zip(found.keys, found.stands_alone, strict=True)) == {"weather forecast": False, "soil moistur": True}
