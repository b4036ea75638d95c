from dataclasses import replace

import networkx as nx
import pytest

import snc_search
from snc_search.analysis.comparison.agreement import Winner, agreement_table, matched_share
from snc_search.corpus.corpus import Document
from snc_search.study.kept_results import KeptMap
from tests.support import SMALL


@pytest.mark.parametrize(
    ("first", "second", "share"),
    [
        ([1, 1, 2, 2], [2, 2, 1, 1], 1),
        ([1, 1, 1, 1], [1, 1, 2, 2], 0.5),
        ([0, 0, 1, 1], [2, 0, 1, 1], 0.75),
        ([0, 0], [1, 1], 0),
    ],
)
def test_themes_are_paired_one_to_one_whatever_their_numbers(first, second, share):
    assert matched_share(first, second) == share


def test_maps_are_matched_by_stems_and_documents_by_text(finished):
    def winner(name, labels, texts, themes):
        network = nx.path_graph(len(labels))
        nx.set_node_attributes(network, dict(enumerate(labels)), "label")
        corpus = replace(finished.corpus, documents=tuple(Document(str(row), text) for row, text in enumerate(texts)))
        return Winner(replace(finished.plan, name=name), "one pipeline", corpus, KeptMap(network, themes))

    old = winner("old", ["city", "heat", "trees", "roofs"], "abcd", [1, 1, 2, 2])
    new = winner("new", ["heat", "Cities", "floods", "trees"], "EDCBA", [3, 1, 1, 1, 2])
    apart = winner("apart", ["city", "heat"], "xy", [1, 1])
    assert agreement_table([old, new, apart]).to_numpy().tolist() == [
        ["old", "new", "documents", 4, 0.75, 1 / 3, 0.75, "roofs", "floods"]
    ]


def test_it_shows_what_a_thesaurus_did(finished, store, corpus_file):
    dropped = finished.network.nodes[0]["label"]
    snc_search.search(corpus_file, **SMALL, name="twin", progress=False)
    snc_search.search(corpus_file, **SMALL, name="tidied", stop_phrases=[dropped], report=False, progress=False)
    snc_search.clear_cache()
    same, tidied, _ = snc_search.compare(finished.name, "twin", "tidied").agreement.itertuples()
    assert (same.differ_in, same.documents, same.phrases, same.links, same.themes) == ("", 60, 1, 1, 1)
    assert "thesaurus" in tidied.differ_in
    assert dropped in tidied.only_first.split("; ")
    assert max(tidied.phrases, tidied.links) < 1


def test_a_damaged_map_is_named_and_the_advice_still_comes(finished, store, corpus_file):
    snc_search.search(corpus_file, **SMALL, seed=1, name="other", report=False, progress=False)
    for path in store.glob(f"artifacts/{finished.plan.identity}/*/artifacts/network.graphml"):
        path.write_text("<graph")
    found = snc_search.compare()
    assert found.agreement.empty
    assert f"{finished.name} has no map to compare" in found.warnings[-1]
    assert found.advice[0].startswith("For data with gold, use")
