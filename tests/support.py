"""Small corpora and shortcuts that many tests share."""

import json
import random
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import cycle
from pathlib import Path

import numpy as np

from snc_search.corpus.readers.sources import EXAMPLE
from snc_search.study.definition.pipeline import Step
from snc_search.text import assembly
from snc_search.text.document_vectors import document_vectors
from snc_search.text.neural.encoder import Backend, answer
from snc_search.text.word_vectors import word_vectors

AWKWARD = Path(__file__).parent / "corpus" / "awkward"
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
FLOAT32 = Backend("cpu", "float32")
COMMAND = [sys.executable, "-m", "snc_search"]
SMALL = {
    "extractors": "tf,singlerank",
    "measures": "cf,cosine",
    "detectors": "cnm,leiden",
    "vertices": 20,
    "edges": 35,
    "model": "words",
}


def read_rows(path=EXAMPLE):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").split("\n") if line]


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def saved(folder, content, name="export.txt"):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


def text_of(*documents):
    return assembly.text_of(list(documents))


def model_inputs(step, text):
    if not step.method.prepare:
        return []
    work = step.method.prepare(text, **step.settings)
    return [answer(work.function, work.model, FLOAT32, work.items)]


def extract(name, text, gold=None, **settings):
    """Run an extractor in this process, a neural one on the small model."""
    if "model" in Step.of("extractor", name).settings:
        settings.setdefault("model", MINILM)
    step = Step.of("extractor", name, **settings)
    inputs = [text, *model_inputs(step, text)]
    return step(*inputs, gold, 0) if "gold" in step.method.needs else step(*inputs)


def scores(text, ranking, document=0):
    entries = ranking[ranking.document == document]
    return dict(zip(text.key_strings(entries), entries.score.tolist(), strict=True))


def flags(options):
    return [part for key, value in options.items() for part in (f"--{key.replace('_', '-')}", str(value))]


def cli(*arguments, cwd=None, env=None):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], cwd=cwd, env=env, capture_output=True, text=True, timeout=600
    )


def mlflow_runs(store, name, kind):
    from snc_search.tracking.database import local_uri

    uri = local_uri(Path(store))
    from mlflow import MlflowClient

    client = MlflowClient(uri, uri)
    experiment = client.get_experiment_by_name(name)
    query = f"tags.kind = '{kind}'" if kind else ""
    return client, client.search_runs([experiment.experiment_id], query, order_by=["metrics.rank"])


def count_rows(database, table):
    try:
        with closing(sqlite3.connect(f"file:{database}?mode=ro", uri=True)) as connection:
            return connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
    except sqlite3.Error:
        return 0


def vectors_of(text):
    return document_vectors(word_vectors(text), np.full(len(text.documents), -1))


def select(name, text, ranking, vertices, **settings):
    step = Step.of("selection", name, **settings)
    return step(text, ranking, vertices, *([vectors_of(text)] if "vectors" in step.method.needs else []))


SUBJECTS = {
    "heat": [
        "heat waves",
        "cool roofs",
        "street trees",
        "air conditioning",
        "night temperature",
        "shade sails",
        "heat stroke",
        "asphalt",
    ],
    "water": [
        "storm drains",
        "river levees",
        "rain gardens",
        "flood insurance",
        "sewer overflow",
        "tidal barriers",
        "pumps",
        "wetlands",
    ],
    "travel": [
        "bus lanes",
        "cycle paths",
        "rail fares",
        "parking fees",
        "traffic lights",
        "ferry routes",
        "commuters",
        "scooters",
    ],
}


def planted_rows(size=150, seed=0):
    """Invented texts, each on one subject and all on climate adaptation."""
    draw = random.Random(seed)
    wording = "Climate adaptation depends on the {} and the {}. We compared the {} with the {} in district {}."
    return [
        {"text": wording.format(*draw.sample(SUBJECTS[label], 4), number), "label": label}
        for number, label in zip(range(size), cycle(SUBJECTS))
    ]
