"""The classic grid of 112 trials, with a cold store, against spaCy, pke and NetworkX: wall time and peak memory.

RI rests on 20 null models in snc-search, and on one in the plain way.
"""

import json
from importlib.util import find_spec
from pathlib import Path

from experiments.benchmark.tables import header, ratio, row
from experiments.benchmark.timing import ROOT, Run, cold_search, median_run, python

CLASSIC_GRID = [
    "--space=paper",
    "--extractors=tf,tfidf,kpminer,yake,textrank,singlerank,positionrank",
    "--measures=cf,dice,jaccard,cosine",
    "--no-report",
]


def main(corpora: list[str], repeats: int, only: str | None = None) -> None:
    if not (has_pke := find_spec("pke")):
        print("\npke is not installed, so the plain way is not timed.")
    header("Corpus", "snc-search", "Plain", "Ratio", "The plain way's time")
    for corpus in corpora:
        ours = median_run(cold_search(corpus, *CLASSIC_GRID) for _ in range(repeats)) if only != "plain" else None
        if only == "ours" or not has_pke:
            row(Path(corpus).stem, ours or "", "", "", "")
            continue
        plain = median_run(python(ROOT, "-m", "experiments.plain_search", corpus) for _ in range(repeats))
        row(Path(corpus).stem, ours or "", plain, ratio(plain.seconds, ours.seconds) if ours else "", time_split(plain))


def time_split(plain: Run) -> str:
    stages = json.loads(plain.output)["seconds"]
    stages["imports and reading"] = plain.seconds - sum(stages.values())
    return ", ".join(f"{stage} {seconds:.1f} s" for stage, seconds in stages.items())
