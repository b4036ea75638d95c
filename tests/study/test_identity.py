from dataclasses import dataclass, replace

from snc_search.corpus.corpus import Document
from snc_search.study.definition.identity import corpus_identity, search_identity
from snc_search.study.definition.pipeline import Conditions
from snc_search.study.definition.space import load_space


@dataclass(frozen=True)
class LaterConditions(Conditions):
    novelty: int = 0


@dataclass(frozen=True)
class LaterDocument(Document):
    novelty: int = 0


def test_a_new_field_counts_only_when_it_is_set():
    space = load_space("paper")
    usual = search_identity("", space, Conditions())
    assert (
        search_identity("", space, LaterConditions()) == usual != search_identity("", space, LaterConditions(novelty=1))
    )
    assert corpus_identity([LaterDocument("1", "text")]) == corpus_identity([Document("1", "text")])


def test_a_space_stored_before_a_method_had_a_parameter_is_the_same_space():
    space = load_space({"extractors": ["tf"]})
    before = replace(space, axes=space.axes | {"extractor": [replace(space.axes["extractor"][0], choices={})]})
    other = load_space({"extractors": {"tf": {"n": 2}}})
    now, then, changed = (search_identity("", each, Conditions()) for each in (space, before, other))
    assert now == then != changed
