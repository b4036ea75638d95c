"""KeyBERT and MDERank, in processor time on one thread, without parsing or loading the model."""

import io
from contextlib import redirect_stdout

from keybert import KeyBERT
from sentence_transformers import SentenceTransformer

from experiments.benchmark.tables import header, ratio, row
from experiments.benchmark.timing import timed
from experiments.plain_neural import plain_keybert, plain_mderank
from snc_search.corpus.loading import load
from snc_search.extraction.candidates import noun_phrases, pooled
from snc_search.extraction.extractors.mderank import candidate_occurrences
from snc_search.extraction.ranking import Ranking
from snc_search.study.definition.pipeline import Step
from snc_search.study.execution.processes import Process
from snc_search.text.arrays import Spans
from snc_search.text.assembly import text_of
from snc_search.text.language import MINILM
from snc_search.text.neural.encoder import answer, best_backend
from snc_search.text.text import Text

KEYBERT_DOCUMENTS = 100
MDERANK_DOCUMENTS = {MINILM: 10, "google-bert/bert-base-uncased": 3}


def extract(name: str, text: Text, model: str = MINILM) -> Ranking:
    step = Step.of("extractor", name, model=model)
    work = step.method.prepare(text, **step.settings)
    return step(text, answer(work.function, work.model, best_backend(), work.items))


def with_documents(text: Text, spans: Spans) -> list[tuple[str, list[str]]]:
    pairs = [(document, []) for document in text.documents]
    for number, surface in zip(text.document[spans.start], text.surfaces(spans), strict=True):
        pairs[number][1].append(surface)
    return pairs


def main(corpora: list[str]) -> None:
    """Both sides run in a worker like a search's, with its one thread and its settings for memory."""
    with Process() as worker:
        print(worker.submit(printed, corpora).result())


def printed(corpora: list[str]) -> str:
    with redirect_stdout(io.StringIO()) as output:
        compare(corpora)
    return output.getvalue()


def compare(corpora: list[str]) -> None:
    backend = best_backend()
    package = KeyBERT(SentenceTransformer(MINILM, device="cpu"))
    # Neither side's first call is timed.
    extract("keybert", text_of(["A first sentence."]))
    plain_keybert(package, "A first sentence.", ["first sentence"])
    print(f"\nsnc-search runs in {backend.precision} on {backend.device}, and the plain way in float32 on cpu.")

    header("Work", "snc-search", "Plain", "Ratio")
    for corpus in corpora:
        texts = [document.text for document in load(corpus).documents]
        text = text_of(texts[:KEYBERT_DOCUMENTS])
        _, ours = timed(extract, "keybert", text)
        pairs = with_documents(text, pooled(text, noun_phrases(text)))
        _, plain = timed(list, (plain_keybert(package, *pair) for pair in pairs))
        row(f"KeyBERT, {len(pairs)} of {corpus}", f"{ours:.2f} s", f"{plain:.2f} s", ratio(plain, ours))

        for name, documents in MDERANK_DOCUMENTS.items():
            model, text = SentenceTransformer(name, device="cpu"), text_of(texts[:documents])
            width = min(512, model.max_seq_length)
            extract("mderank", text_of(["A first sentence."]), name)
            _, ours = timed(extract, "mderank", text, name)
            pairs = with_documents(text, candidate_occurrences(text))
            _, plain = timed(list, (plain_mderank(model, *pair, width) for pair in pairs))
            work = f"MDERank on {name.rpartition('/')[2]}, {len(pairs)} of {corpus}, plain padded to {width}"
            row(work, f"{ours:.2f} s", f"{plain:.2f} s", ratio(plain, ours))
