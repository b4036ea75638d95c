"""The classic extractors against pke, and RI against NetworkX, in processor time on one core."""

from dataclasses import replace
from importlib.util import find_spec

import networkx as nx

from experiments.benchmark.tables import header, row
from experiments.benchmark.timing import timed
from experiments.plain_graphs import plain_ri
from snc_search.corpus.loading import load
from snc_search.extraction.selection.by_sum import by_sum
from snc_search.study.definition.pipeline import Step
from snc_search.text.assembly import assemble
from snc_search.text.language import ENGLISH
from snc_search.text.parsing import parse, pipeline
from snc_search.text.stemming import stemmer
from snc_search.weighting.measures import cosine
from snc_search.weighting.network import backbone
from snc_search.weighting.robustness import robustness

NULL_MODELS = 3


def compared(work: str, ours: float, plain: float) -> tuple[float, float]:
    row(work, f"{ours:.3f} s", f"{plain:.1f} s", f"{plain / ours:.0f}×")
    return ours, plain


def time_stages(corpus: str) -> None:
    from experiments.plain_extractors import CLASSIC, document_frequencies, plain_scores

    header(f"Work on {corpus}", "snc-search", "Plain", "Ratio")
    texts = [document.text for document in load(corpus).documents]
    docs, parses = list(pipeline(ENGLISH).pipe(texts)), parse(texts)
    stemmer("en")
    # Both sides pay for their own stemming and document frequencies.
    text, ours = timed(assemble, texts, parses)
    frequencies, plain = timed(document_frequencies, docs)
    times, networks = [compared("stems and frequencies", ours, plain)], []
    for name in CLASSIC:
        ranking, ours = timed(Step.of("extractor", name), replace(text))
        _, plain = timed(list, (plain_scores(name, doc, frequencies) for doc in docs))
        times.append(compared(name, ours, plain))
        networks.append(backbone(cosine(by_sum(text, ranking, 50)), 100))
    compared("all seven extractors", *map(sum, zip(*times, strict=True)))

    if networks := [network for network in networks if network.connected]:
        robustness(networks[0], 0)  # compiles the kernels
        _, ours = timed(list, (robustness(network, 0, null_models=NULL_MODELS) for network in networks))
        _, plain = timed(list, (plain_ri(nx.Graph(network.edges.tolist()), 0, NULL_MODELS) for network in networks))
        compared(f"RI of {len(networks)} networks, {NULL_MODELS} null models each", ours, plain)


def main(corpora: list[str]) -> None:
    if not find_spec("pke"):
        print("\npke is not installed, so this section is skipped.")
        return
    for corpus in corpora:
        time_stages(corpus)
