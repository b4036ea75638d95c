"""The classic extractors against pke, and RI against NetworkX, in processor time on one core.

python -m experiments.stage_speed CORPUS
"""

import sys
import time
from dataclasses import replace

import networkx as nx

from experiments.plain_extractors import CLASSIC, document_frequencies, plain_scores
from experiments.plain_graphs import plain_ri
from snc_search.corpus.loading import load
from snc_search.extraction.selection import by_sum
from snc_search.study.pipeline import Step
from snc_search.text.assembly import assemble
from snc_search.text.language import ENGLISH
from snc_search.text.parsing import parse, pipeline
from snc_search.text.stemming import stemmer
from snc_search.weighting.measures import cosine
from snc_search.weighting.network import backbone
from snc_search.weighting.robustness import robustness


def timed(function, *arguments, **settings):
    start = time.process_time()
    result = function(*arguments, **settings)
    return result, time.process_time() - start


def main(source: str) -> None:
    texts = [document.text for document in load(source).documents]
    docs, parses = list(pipeline(ENGLISH).pipe(texts)), parse(texts)
    stemmer("en")
    # Both sides pay for their own stemming and document frequencies.
    text, ours = timed(assemble, texts, parses)
    frequencies, theirs = timed(document_frequencies, docs)
    rows, networks = [("stems and frequencies", ours, theirs)], []
    for name in CLASSIC:
        ranking, ours = timed(Step.of("extractor", name), replace(text))
        _, theirs = timed(list, (plain_scores(name, doc, frequencies) for doc in docs))
        rows.append((name, ours, theirs))
        networks.append(backbone(cosine(by_sum(text, ranking, 50)), 100))
    rows.append(("all seven extractors", sum(row[1] for row in rows), sum(row[2] for row in rows)))

    networks = [network for network in networks if network.connected]
    robustness(networks[0], 0)  # compiles the kernels
    _, ours = timed(list, (robustness(network, 0, null_models=3) for network in networks))
    _, theirs = timed(list, (plain_ri(nx.Graph(network.edges.tolist()), 0, null_models=3) for network in networks))
    rows.append((f"RI of {len(networks)} networks, 3 null models each", ours, theirs))

    print("| Work | snc-search | Plain | Ratio |\n|---|--:|--:|--:|")
    for work, ours, theirs in rows:
        print(f"| {work} | {ours:.3f} s | {theirs:.1f} s | {theirs / ours:.0f}× |")


if __name__ == "__main__":
    main(sys.argv[1])
