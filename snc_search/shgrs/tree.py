"""One document as a tree of sentences, main features and attributes, and as a graph with typed links."""

from dataclasses import dataclass
from itertools import combinations

import networkx as nx
import numpy as np

from snc_search.shgrs.associations import associate
from snc_search.shgrs.features import ROLES, Features, entries_of, features_of
from snc_search.shgrs.graphs import graphs_of
from snc_search.shgrs.lexicon import Lexicon
from snc_search.shgrs.relatedness import Mfssr
from snc_search.text.arrays import Spans
from snc_search.text.text import Text

MODIFIERS = ("amod", "advmod", "compound", "nmod", "poss", "npadvmod")


@dataclass(frozen=True)
class Feature:
    """A word. Its role is subject, verb or object, or for an attribute modifier or complement."""

    lemma: str
    pos: str
    entity: str
    role: str
    attributes: tuple[Feature, ...]

    @property
    def score(self) -> int:
        return len(self.attributes)


@dataclass(frozen=True)
class Sentence:
    index: int
    text: str
    tense: str
    negated: bool
    features: tuple[Feature, ...]


@dataclass(frozen=True, eq=False)
class Structure:
    """A document's tree, and its graph.

    A vertex is a (lemma, part of speech) with `weight`, `sentences` and `synonyms`. An edge has a `relation` and a
    `weight`; a pair of vertices may have a structural edge and a typed one.
    """

    sentences: list[Sentence]
    graph: nx.MultiGraph


def structure_of(text: Text, lexicon: Lexicon) -> Structure:
    """`text` holds one document."""
    features = features_of(text)
    return Structure(_sentences(text, features, lexicon), _graph(text, features, lexicon))


def _sentences(text: Text, features: Features, lexicon: Lexicon) -> list[Sentence]:
    tokens = np.flatnonzero(features.role)
    entries = entries_of(text, lexicon, tokens)
    entry = dict(zip(tokens.tolist(), (entries.values[code] for code in entries.codes), strict=True))
    relation, tag, entity = (
        np.array(each.values, object)[each.codes] for each in (text.relations, text.tags, text.entities)
    )
    is_main, of_future = features.is_main, text.words.map(lambda word: word.lower() in ("will", "shall", "'ll", "wo"))

    def feature(token: int, sentence: np.ndarray) -> Feature:
        kind = "modifier" if relation[token] in MODIFIERS else "complement"
        attributes = tuple(feature(each, sentence) for each in sentence[features.owner[sentence] == token])
        role = ROLES[features.role[token]] if is_main[token] else kind
        return Feature(entry[token][:-2], entry[token][-1], entity[token].strip("-"), role, attributes)

    sentences = []
    for index, words in enumerate(np.split(np.arange(len(tag)), np.flatnonzero(text.opens_sentence))[1:]):
        # The root and its auxiliaries carry the tense, and the first of them is the finite one.
        on_root = words[relation[words + text.to_head[words]] == "ROOT"]
        finite = on_root[np.isin(relation[on_root], ["aux", "auxpass", "ROOT"])][:1]
        tense = (
            "future" if of_future[finite].any() else "past" if np.isin(tag[finite], ["VBD", "VBN"]).any() else "present"
        )
        written = text.surfaces(Spans(words[:1], np.array([len(words)])))[0]
        found = tuple(feature(token, words) for token in words[is_main[words]])
        sentences.append(Sentence(index, written, tense, "neg" in relation[on_root], found))
    return sentences


def _graph(text: Text, features: Features, lexicon: Lexicon) -> nx.MultiGraph:
    graphs = graphs_of(text, features, lexicon)
    terms = [graphs.terms[each] for each in graphs.term]
    names, lemmas = [(term[:-2], term[-1]) for term in terms], [term[:-2] for term in terms]
    found = associate(
        lexicon,
        lemmas,
        [lexicon.senses.get(term, []) for term in terms],
        graphs.weight,
        ~np.eye(len(terms), dtype=bool),
    )
    graph = nx.MultiGraph()
    for vertex, name in enumerate(names):
        sentences = np.unique(text.sentence[graphs.vertex_of == vertex]).tolist()
        graph.add_node(name, weight=float(graphs.weight[vertex]), sentences=sentences, synonyms=found.synonyms[vertex])
    graph.add_edges_from(((names[a], names[b]) for a, b in graphs.edges), relation="structure", weight=1.0)
    measure = Mfssr(lexicon)
    for a, b in combinations(range(len(names)), 2):
        if link := found.relation(a, b):
            weight = measure.phrases(lemmas[a], lemmas[b]) if link[0] == "synonym" else link[1]
            graph.add_edge(names[a], names[b], relation=link[0], weight=weight)
    return graph
