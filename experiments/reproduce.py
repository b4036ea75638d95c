"""The paper's tables and figures, on the named benchmarks. Running it again resumes.

python -m experiments.reproduce STORE OUT [BENCHMARK...]
"""

import sys
from pathlib import Path

import pandas as pd

import snc_search
from snc_search.analysis.significance import rank_test, scores_by_block
from snc_search.analysis.validity import flows, ri_validity
from snc_search.corpus.datasets.benchmarks import BENCHMARKS
from snc_search.files import frame_csv, write_files
from snc_search.report.map import charts
from snc_search.report.map.figures import saved, styled

# The paper runs KeyBERT and MDERank on these short texts only.
WITH_ALL_EXTRACTORS = ("semeval2017", "kdd", "www")
OTHERWISE = "tf,tfidf,kpminer,yake,textrank,singlerank,positionrank,lmrank"


def tables(trials: pd.DataFrame) -> dict[str, pd.DataFrame]:
    done = trials[trials.state == "complete"]
    habit = done.query("extractor == 'tf' and measure == 'cf' and detector == 'louvain'").assign(role="baseline")
    pipelines = pd.concat([habit, done[done["rank"] == 1].assign(role="best")]).sort_values(["corpus", "role"])
    return {
        "hf1": trials.pivot_table("hf1", "extractor", "corpus", sort=False),
        "pipelines": pipelines.set_index(["corpus", "role"])[
            ["extractor", "measure", "detector", "hf1", "ri", "q", "j"]
        ],
        "ri-by-measure": done.pivot_table("ri", "corpus", "measure"),
        "q-by-detector": done.pivot_table("q", "corpus", "detector"),
        "pretest": trials.pivot_table("mcc", "corpus", "measure"),
        "ri-validity": ri_validity(trials),
    }


def main(store: str, out: str, *names: str) -> None:
    results = {}
    for name in names or BENCHMARKS:
        extractors, folder = None if name in WITH_ALL_EXTRACTORS else OTHERWISE, Path(out, name)
        results[name] = snc_search.search(
            name, space="paper", extractors=extractors, store=store, out=folder, report=False
        )
        snc_search.analyse(results[name].name, store=store, out=folder)

    trials = pd.concat([result.trials.assign(corpus=name) for name, result in results.items()], ignore_index=True)
    for name, table in tables(trials).items():
        write_files(Path(out), {f"{name}.csv": frame_csv(table.reset_index())})
        print(f"\n{name}\n{table.round(3).to_string()}")
    with styled():
        figures = {
            "sankey": charts.sankey(pd.concat([flows(each.trials) for each in results.values()], ignore_index=True))
        }
        for stage in ("extractor", "measure", "detector"):
            scores = pd.concat([scores_by_block(each.standings, stage) for each in results.values()], join="inner")
            figures[f"ranks-{stage}"] = charts.critical_difference(rank_test(scores), stage)
        write_files(Path(out), {f"{name}.svg": saved(figure, "svg", tight=True) for name, figure in figures.items()})


if __name__ == "__main__":
    main(*sys.argv[1:])
