from math import log

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import snc_search
from snc_search.shgrs.associations import associate, closest_senses, learn
from snc_search.shgrs.documents import document_relatedness
from snc_search.shgrs.features import features_of
from snc_search.shgrs.graphs import graphs_of
from tests.support import SMALL, extract, scores, text_of


def test_a_documents_tree(wordnet):
    text = "The old farmers and their dogs chased a wild goose in France."
    text += " The fence was not repaired by John. It will rain."
    first, second, third = snc_search.structure(text).sentences
    found = [(each.role, each.lemma, [attribute.lemma for attribute in each.attributes]) for each in first.features]
    assert found[:2] == [("subject", "farmer", ["old"]), ("subject", "dog", [])]
    assert [each[:2] for each in found[2:]] == [("verb", "chase"), ("object", "goose")]
    assert (first.features[0].score, first.features[0].attributes[0].role) == (1, "modifier")
    assert [(each.tense, each.negated) for each in (first, second, third)] == [
        ("past", False),
        ("past", True),
        ("future", False),
    ]
    assert [(each.role, each.lemma, each.entity) for each in second.features][-1] == ("subject", "john", "PERSON")


def test_a_documents_graph(wordnet):
    graph = snc_search.structure("The car hit a truck. The automobile hurt an elbow and an arm.").graph
    links = {(frozenset((a[0], b[0])), relation) for a, b, relation in graph.edges(data="relation")}
    for a, b, relation in [
        ("car", "truck", "structure"),
        ("car", "automobile", "synonym"),
        ("elbow", "arm", "contiguity"),
    ]:
        assert (frozenset((a, b)), relation) in links
    assert sum(weight for _, weight in graph.nodes(data="weight")) == pytest.approx(1)
    assert graph.nodes["automobile", "n"]["sentences"] == [1]
    assert snc_search.structure("").sentences == []


@pytest.mark.parametrize(
    ("one", "other", "pos", "expected"),
    [
        ("dog", "wolf", "n", "similarity"),
        ("elbow", "arm", "n", "contiguity"),
        ("hot", "cold", "a", "contrast"),
        ("snore", "sleep", "v", "causality"),
        ("dog", "sonnet", "n", None),
    ],
)
def test_association_types(words, one, other, pos, expected):
    senses = [words.senses_of(word, pos)[:1] for word in (one, other)]
    link = associate(words, [one, other], senses, np.full(2, 0.5), ~np.eye(2, dtype=bool)).relation(0, 1)
    assert (link and link[0]) == expected


def test_context_chooses_the_sense(words):
    senses = [words.senses_of(word, "n") for word in ("plant", "tree", "shrub", "herb")]
    assert "industrial" in words.definitions[senses[0][0]]
    assert "organism" in words.definitions[closest_senses(words, senses, np.full(4, 0.25))[0][0]]


def test_q_learning_overrules_the_greedy_choice():
    # From 0, action 0 pays 1 and ends at 1. Action 1 pays 0.5 and leads to 2 and 3, which pay 2 for ever.
    targets, reward = np.zeros((4, 2, 4), bool), np.array([[1, 0.5], [0, 0], [2, 0], [2, 0]])
    targets[0, 0, 1] = targets[0, 1, 2] = targets[2, 0, 3] = targets[3, 0, 2] = True
    q = learn(targets, reward)
    assert q == pytest.approx(np.array([[1, 0.5 + 0.5 * 4], [0, 0], [4, 0], [4, 0]]), abs=1e-4)
    assert (reward[0].argmax(), q[0].argmax()) == (0, 1)


def test_documents_are_related_through_synonyms(words):
    text = text_of("The doctor bought a car.", "The physician purchased an automobile.", "Poets write sonnets.", "")
    graphs = graphs_of(text, features_of(text), words)
    related = document_relatedness(graphs, words)
    assert related == pytest.approx(np.array([[1, 1, 0, 0], [1, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]), abs=1e-5)
    assert document_relatedness(graphs, words, threshold=1) == pytest.approx(np.eye(4))


def test_the_extractor_ranks_subjects_and_objects():
    text = text_of("The old farmer repaired a fence.", "Rain fell.")
    assert scores(text, extract("shgrs", text)) == pytest.approx({"old farmer": 2 * log(1.5, 2), "fenc": log(1.5, 2)})


def test_in_the_main_search(wordnet, store, corpus_file):
    options = SMALL | {"extractors": "shgrs", "measures": "mfssr"}
    plain = snc_search.search(corpus_file, **options, report=False)
    typed = snc_search.search(corpus_file, **options, typed_edges=True)
    assert (typed.states, typed.best.mcc) == ({"complete": 2}, 1)
    assert list(typed.network.edges(data="weight")) == list(plain.network.edges(data="weight"))
    relations = [relation for *_, relation in nx.read_graphml(typed.out / "network.graphml").edges(data="relation")]
    assert relations == pd.read_csv(typed.out / "edges.csv").relation.tolist()
    assert {"co-occurrence"} < set(relations)
    assert all(f'"relation": "{each}"' in (typed.out / "report.html").read_text() for each in relations)
