"""What a whole corpus is about, which would link everything to everything on its map."""

import numpy as np

from snc_search.extraction.selection.candidate_phrases import CandidatePhrases

SHARE, KEYNESS, MOST_NAMED = 0.3, 0.3, 3
NAMED_KEYNESS = 0.2  # a reader would miss such a phrase, though those that contain it say more
FEWEST_DOCUMENTS = 21  # in fewer, cohesion cannot show
KIND_COHESION = 0.15


def corpus_subject(
    candidates: CandidatePhrases, cohesion: np.ndarray, stems: np.ndarray
) -> tuple[list[str], np.ndarray]:
    """The subject's keys, and whether each candidate is too general for a vertex."""
    counts, documents = candidates.mentions.sum(0), candidates.mentions.shape[0]
    # A phrase that marks a group of documents may be in more of them.
    is_general = (counts / documents > SHARE + np.maximum(cohesion, 0)) & (counts >= FEWEST_DOCUMENTS)
    # An extractor that weighs by rarity never ranks the subject high, so a term in most documents counts too.
    is_term = candidates.stands_alone & np.array([" " in key for key in candidates.keys], bool)
    keyness = candidates.keyness
    is_subject = is_general & ((keyness > KEYNESS) | (is_term & (2 * counts > documents)))
    named = np.flatnonzero(is_subject | (is_general & candidates.stands_alone & (keyness > NAMED_KEYNESS)))
    # "intercropping systems" says no more than "intercropping", but "chronic leukemia" is a kind of "leukemia".
    says_no_more = cohesion < KIND_COHESION * (1 - keyness)
    for each in np.flatnonzero(is_subject):
        is_general |= (np.strings.find(stems, stems[each]) >= 0) & says_no_more
    return _longest([candidates.keys[each] for each in named])[:MOST_NAMED], is_general


def _longest(keys: list[str]) -> list[str]:
    """Of "music festival" and "festival", the first."""
    return [key for key in keys if sum(f" {key} " in f" {other} " for other in keys) == 1]
