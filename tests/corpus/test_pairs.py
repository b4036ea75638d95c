import pytest

import snc_search
from snc_search.corpus.pairs import read_pairs
from tests.support import saved


def test_pairs_are_found_by_their_header_and_none_is_taken_for_it(tmp_path):
    assert read_pairs(saved(tmp_path, "id,Sentence 1,sentence_2\n1,car,bus\n")) == [("car", "bus")]
    with pytest.raises(snc_search.InputError, match="Is 'car,automobile' a header or a pair"):
        read_pairs(saved(tmp_path, "car,automobile\nboat,ship\n"))
