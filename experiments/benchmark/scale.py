"""More documents and more trials, each once with a cold store: wall time and peak memory."""

import json
import random
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import tomli_w

from experiments.benchmark.tables import header, ratio, row
from experiments.benchmark.timing import cold_search
from snc_search.corpus.loading import load

DOCUMENTS = (10_000, 100_000)
TRIALS = (200, 2_000)
TRIALS_PER_EXTRACTOR = 20  # measures × detectors
WINDOWS = list(range(2, 12))


def write_recombined(corpus: str, size: int, path: Path) -> None:
    """Write distinct abstracts: each is half of one document's sentences and half of another's, with their gold."""
    generator, documents, gold_by_text = random.Random(0), load(corpus).documents, {}
    while len(gold_by_text) < size:
        parents, sentences = generator.sample(documents, 2), []
        for parent in parents:
            own = re.split(r"(?<=[.!?]) ", parent.text)
            sentences += generator.sample(own, max(1, (len(own) + generator.randrange(2)) // 2))
        text, gold = " ".join(sentences), [phrase for parent in parents for phrase in parent.keyphrases]
        gold_by_text[text] = [phrase for phrase in gold if phrase.lower() in text.lower()] or gold
    records = (json.dumps({"text": text, "keyphrases": gold}) for text, gold in gold_by_text.items())
    path.write_text("\n".join(records), encoding="utf-8")


def write_space(trials: int, path: Path) -> None:
    dampings = [(85 - 5 * step) / 100 for step in range(trials // TRIALS_PER_EXTRACTOR // len(WINDOWS))]
    space = {
        "require_supported": False,
        "extractors": {"singlerank": {"window": WINDOWS, "damping": dampings}},
        "selections": ["top"],
        "measures": ["cf", "dice", "jaccard", "cosine", "association"],
        "detectors": ["cnm", "louvain", "leiden", "flpa"],
    }
    path.write_text(tomli_w.dumps(space), encoding="utf-8")


def more_documents(corpus: str, path: Path) -> None:
    header(f"Abstracts recombined from {Path(corpus).stem}", "The default search, with all outputs", "Time ratio")
    runs = []
    for size in DOCUMENTS:
        write_recombined(corpus, size, path)
        runs.append(cold_search(str(path)))
        row(f"{size:,}", runs[-1], ratio(runs[-1].seconds, runs[0].seconds))


def more_trials(path: Path) -> None:
    header("Trials on example", "Search", "Per trial")
    for trials in TRIALS:
        write_space(trials, path)
        run = cold_search("example", f"--space={path}", "--no-report")
        row(f"{trials:,}", run, f"{run.seconds / trials:.3f} s")


def main(corpora: list[str]) -> None:
    with TemporaryDirectory() as folder:
        for corpus in corpora:
            more_documents(corpus, Path(folder, "recombined.jsonl"))
        more_trials(Path(folder, "space.toml"))
