"""SHGRS's figures: word pairs, paraphrases, synonyms and clustering.

python -m experiments.relatedness STORE FOLDER

FOLDER holds mc30.csv and wordsim353.csv (word1, word2, score), mrpc_test.csv (label, sentence1, sentence2),
sn.csv and bless.csv (target, relatum, relation), and reuters_r8_2000.jsonl.gz (text, label).
"""

import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score

import snc_search
from snc_search.clustering.algorithms import ALGORITHMS
from snc_search.clustering.documents import ClusterSettings, relatedness
from snc_search.corpus.datasets.benchmarks import benchmark
from snc_search.corpus.loading import load
from snc_search.shgrs.pairs import METHODS
from snc_search.shgrs.relatedness import PARAPHRASE, WEAKEST_MATCH
from snc_search.shgrs.wordnet import find_wordnet
from snc_search.text.assembly import text_of


def pair_figures(folder: Path, method: str) -> dict[str, float]:
    def related(name: str, *columns: str) -> tuple[pd.DataFrame, np.ndarray]:
        table = pd.read_csv(folder / f"{name}.csv", keep_default_na=False)
        table = table[(table[list(columns)] != "").all(axis=1)]
        return table, np.array(snc_search.relate_pairs(table[list(columns)].itertuples(index=False), method=method))

    figures = {}
    for name in ("mc30", "wordsim353"):
        table, values = related(name, "word1", "word2")
        figures[f"{name} r"] = np.corrcoef(values, table.score)[0, 1]
    table, values = related("mrpc_test", "sentence1", "sentence2")
    figures["mrpc accuracy"] = np.mean((values >= PARAPHRASE) == table.label)
    for name in ("sn", "bless"):
        table, values = related(name, "target", "relatum")
        figures[f"{name} F"] = f1_score(table.relation != "random", values >= WEAKEST_MATCH)
    return figures


def main(store: str, folder: str) -> None:
    print(pd.DataFrame({method: pair_figures(Path(folder), method) for method in METHODS}).round(3), flush=True)

    reuters = Path(folder, "reuters_r8_2000.jsonl.gz")
    news = [{"text": each.text, "label": each.id.partition("-")[0]} for each in benchmark("500n-kpcrowd")]
    for name, (corpus, k) in {"reuters": (reuters, 8), "500n-kpcrowd": (news, 10), "example": ("example", 6)}.items():
        options = {"k": k, "method": "shgrs", "store": store, "out": Path(store, "clusters"), "progress": False}
        table = {each: snc_search.cluster(corpus, algorithm=each, **options).f_measures for each in ALGORITHMS}
        print(f"\n{name}\n{pd.DataFrame(table).round(3)}", flush=True)

    texts, start = [each.text for each in load(reuters).documents], time.process_time()
    text, parsed = text_of(texts), time.process_time()
    relatedness(text, [], ClusterSettings(8, "shgrs", "spectral", 0.8, "", 0, find_wordnet()))
    print(f"\nParsing {parsed - start:.1f} s, relating {time.process_time() - parsed:.1f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
