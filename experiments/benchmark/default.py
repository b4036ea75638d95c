"""The default search with all outputs, beside one default BERTopic fit. Each has all cores, and a new process."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from experiments.benchmark.tables import header, ratio, row
from experiments.benchmark.timing import ROOT, Run, command, median_run, python
from snc_search.corpus.loading import load


def search(corpus: str) -> tuple[float, Run, Run]:
    """The seconds until map.svg first exists, the cold run, and the same command again."""
    with TemporaryDirectory() as folder, ThreadPoolExecutor(1) as thread:
        start, cold = time.perf_counter(), thread.submit(command, folder, "run", corpus, "--out", "out")
        while not (Path(folder, "out", "map.svg").exists() or cold.done()):
            time.sleep(0.05)
        return time.perf_counter() - start, cold.result(), command(folder, "run", corpus, "--out", "out")


def bertopic(corpus: str) -> Run:
    with TemporaryDirectory() as folder:
        texts = Path(folder, "texts.json")
        texts.write_text(json.dumps([each.text for each in load(corpus).documents]), encoding="utf-8")
        return python(ROOT, "-m", "experiments.plain_bertopic", str(texts))


def main(corpora: list[str], repeats: int) -> None:
    if not (has_peer := find_spec("bertopic")):
        print("\nBERTopic is not installed, so it is not timed.")
    header("Corpus", "First map", "Whole search", "Again", "BERTopic", "/ first map", "/ whole search")
    for corpus in corpora:
        rounds = [(*search(corpus), has_peer and bertopic(corpus)) for _ in range(repeats)]
        firsts, colds, warms, peers = zip(*rounds, strict=True)
        first, cold, beside = median(firsts), median_run(colds), ["", "", ""]
        if has_peer:
            peer = median_run(peers)
            beside = [peer, ratio(peer.seconds, first), ratio(peer.seconds, cold.seconds)]
        row(Path(corpus).stem, f"{first:.1f} s", cold, f"{median_run(warms).seconds:.1f} s", *beside)
