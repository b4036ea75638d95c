"""How true the default search's maps are, beside those of the peers that are installed.

python -m experiments.true_maps STORE CORPUS... [--no-peers]

Labels are used only to score. Stability is the mean agreement of searches from scratch on independent 80% samples.
"""

import sys
from importlib.util import find_spec
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import hypergeom, spearmanr
from sklearn.metrics import adjusted_mutual_info_score

import snc_search
from snc_search.text.language import MINILM

SAMPLES, SHARE = 3, 0.8
STRONG_PAIRS = 20


def kmeans(texts, embeddings, encoder):
    from sklearn.cluster import KMeans

    return KMeans(8, n_init=10, random_state=0).fit_predict(embeddings)


def bertopic(texts, embeddings, encoder):
    """With its outliers reassigned, which scores better."""
    from bertopic import BERTopic

    model = BERTopic(embedding_model=encoder)
    topics, _ = model.fit_transform(texts, embeddings)
    if -1 in topics and len(set(topics)) > 1:
        topics = model.reduce_outliers(texts, topics, strategy="embeddings", embeddings=embeddings)
    return np.array(topics)


def topeax(texts, embeddings, encoder):
    from turftopic import Topeax

    return Topeax(encoder=encoder, random_state=0).fit_transform(texts, embeddings=embeddings).argmax(1)


PEERS = {"k-means, 8": ("sklearn", kmeans), "BERTopic": ("bertopic", bertopic), "Topeax": ("turftopic", topeax)}


def agreement_and_stability(themes_of, labels):
    """`themes_of` takes rows."""
    generator, size = np.random.default_rng(0), len(labels)
    samples = [np.sort(generator.choice(size, round(SHARE * size), replace=False)) for _ in range(SAMPLES)]
    found = [pd.Series(themes_of(rows), rows) for rows in samples]
    pairs = (one.align(other, join="inner") for one, other in combinations(found, 2))
    agreement = adjusted_mutual_info_score(labels, themes_of(np.arange(size))) if any(labels) else np.nan
    return {"agreement": agreement, "stability": np.mean([adjusted_mutual_info_score(*pair) for pair in pairs])}


def link_figures(result):
    outcome = result.featured.outcome
    mentions = outcome.matrix.mentions()
    shared = (mentions.T @ mentions).toarray()
    one, other = np.triu_indices(len(shared), 1)
    chances = hypergeom.logsf(shared[one, other] - 1, mentions.shape[0], shared[one, one], shared[other, other])
    strongest = np.argsort(chances)[:STRONG_PAIRS]
    return {
        "significant": result.best.significant,
        "on one document": result.best.on_one_document,
        "strong pairs": outcome.weighting.network.adjacency().toarray()[one[strongest], other[strongest]].sum(),
        "hubs": spearmanr(shared.diagonal(), outcome.weighting.network.adjacency().sum(0)).statistic,
        "themes": result.best.communities,
    }


def measure(workspace, source, encoder):
    out = workspace.settings.store.root / "results"
    whole = workspace.search(source, out=out / Path(source).stem).result()
    documents = whole.corpus.documents
    labels, texts = [each.label for each in documents], [each.text for each in documents]

    def ours(rows):
        if len(rows) == len(documents):
            return whole.assignment.theme
        fields = "text", "keyphrases", "authors"
        sample = [{"id": str(row)} | {name: getattr(documents[row], name) for name in fields} for row in rows]
        result = workspace.search(sample, out=out / "sample").result()
        themes = dict(zip((int(each.id) for each in result.corpus.documents), result.assignment.theme, strict=True))
        return [themes.get(row, -1) for row in rows]

    yield "snc-search", agreement_and_stability(ours, labels) | link_figures(whole)
    embeddings = encoder and encoder.encode(texts)
    for name, (package, peer) in PEERS.items():
        if encoder and find_spec(package):

            def theirs(rows, peer=peer):
                return peer([texts[row] for row in rows], embeddings[rows], encoder)

            yield name, agreement_and_stability(theirs, labels)


def main(store, *corpora):
    from sentence_transformers import SentenceTransformer

    encoder, rows = None if "--no-peers" in corpora else SentenceTransformer(MINILM), []
    with snc_search.Workspace(store) as workspace:
        for source in (each for each in corpora if each != "--no-peers"):
            for method, figures in measure(workspace, source, encoder):
                rows.append({"corpus": Path(source).stem, "method": method} | figures)
                print(rows[-1], file=sys.stderr)
    table = pd.DataFrame(rows)
    print(table.round(3).to_string(index=False), table.groupby("method").mean(numeric_only=True).round(3), sep="\n\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
