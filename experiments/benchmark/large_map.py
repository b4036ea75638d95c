"""One trial with 1,000 vertices, with a cold store: without and with the report."""

from pathlib import Path

from experiments.benchmark.tables import header, ratio, row
from experiments.benchmark.timing import cold_search, median_run

PIPELINES = {
    "tfidf / top / association / leiden": ["--space=paper", "--selections=top", "--measures=association"],
    "tfidf / cover / context / leiden": [],
}


def main(corpora: list[str], repeats: int) -> None:
    header("Corpus", "Pipeline", "`--no-report`", "With the report", "Ratio")
    for corpus in corpora:
        for name, options in PIPELINES.items():
            command = corpus, "--vertices=1000", "--extractors=tfidf", "--detectors=leiden", *options
            bare, whole = (
                median_run(cold_search(*command, *more) for _ in range(repeats)) for more in (["--no-report"], [])
            )
            row(Path(corpus).stem, name, bare, whole, ratio(whole.seconds, bare.seconds))
