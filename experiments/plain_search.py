"""The classic grid the plain way, with spaCy, pke and NetworkX. Prints each stage's seconds as JSON.

python -m experiments.plain_search CORPUS
"""

import json
import random
import sys
import time
from collections import defaultdict
from contextlib import contextmanager
from statistics import harmonic_mean, mean

import igraph
import networkx as nx
import spacy
from nltk.stem import SnowballStemmer

from experiments.plain_extractors import CLASSIC, document_frequencies, plain_scores
from experiments.plain_graphs import plain_ri
from experiments.plain_networks import MEASURES, plain_backbone, plain_columns
from snc_search.corpus.loading import load
from snc_search.text.english_model import english_model

SEED = 2026


def english() -> spacy.Language:
    nlp = spacy.load(english_model(), exclude=["ner", "lemmatizer"])
    infixes = [rule for rule in nlp.Defaults.infixes if "-|–|—|--|---|——|~" not in rule]
    nlp.tokenizer.infix_finditer = spacy.util.compile_infix_regex(infixes).finditer
    return nlp


def f1(taken: list[str], gold: list[str]) -> float:
    return 2 * len(set(taken) & set(gold)) / (len(taken) + len(gold))


def hf1(scores: dict[str, float], gold: list[str]) -> float:
    taken = sorted(scores, key=scores.get, reverse=True)[: len(gold)]
    taken_stems, gold_stems = (list(set(" ".join(phrases).split())) for phrases in (taken, gold))
    return harmonic_mean([f1(taken, gold), f1(taken_stems, gold_stems)])


def leiden(graph: nx.Graph) -> list[list[int]]:
    copy = igraph.Graph.from_networkx(graph)
    starts = [copy.community_leiden("modularity", "weight") for _ in range(50)]
    return [copy.vs[members]["_nx_name"] for members in max(starts, key=lambda start: start.quality)]


def modularities(graph: nx.Graph) -> list[float]:
    if not graph.number_of_edges():
        return [0.0] * 4
    partitions = [
        nx.community.greedy_modularity_communities(graph, "weight"),
        nx.community.louvain_communities(graph, seed=SEED),
        list(nx.community.fast_label_propagation_communities(graph, weight="weight", seed=SEED)),
        leiden(graph),
    ]
    return [nx.community.modularity(graph, partition) for partition in partitions]


def main(source: str) -> None:
    seconds, objectives = defaultdict(float), defaultdict(list)

    @contextmanager
    def stage(name: str):
        start = time.perf_counter()
        yield
        seconds[name] += time.perf_counter() - start

    random.seed(SEED)
    documents = load(source).documents
    with stage("parsing"):
        nlp = english()
        docs = list(nlp.pipe(document.text for document in documents))
    with stage("extraction"):
        frequencies = document_frequencies(docs)
    with stage("hF1"):
        stem = SnowballStemmer("porter").stem
        golds = [
            [" ".join(stem(token.lower_) for token in nlp.tokenizer(phrase)) for phrase in document.keyphrases]
            for document in documents
        ]
    for name in CLASSIC:
        with stage("extraction"):
            scores = [plain_scores(name, doc, frequencies) for doc in docs]
        with stage("hF1"):
            keyness = mean(hf1(each, gold) for each, gold in zip(scores, golds, strict=True) if gold)
        with stage("networks"):
            columns = plain_columns(scores)
            graphs = [plain_backbone(columns, measure) for measure in MEASURES]
        for graph in graphs:
            with stage("RI"):
                ri = plain_ri(graph, SEED)
            with stage("communities"):
                objectives[name] += [keyness * (1 + ri) / 2 * max(q, 0) for q in modularities(graph)]
    print(json.dumps({"seconds": seconds, "best_j": {name: max(values) for name, values in objectives.items()}}))


if __name__ == "__main__":
    main(sys.argv[1])
