"""A comparison's advice, as a run of an experiment that holds all of a store's comparisons."""

from snc_search.codec import digest
from snc_search.study.store import Store
from snc_search.tracking.links import file_page, markdown
from snc_search.tracking.records import Link, RunRecord, Subject
from snc_search.tracking.store_experiments import StoreExperiment, ranking_page, store_ledger

# No search can have this name.
COMPARISONS = Subject("(comparisons)", digest("comparisons"), "several", "several", "What `compare` advised.")
FILE = "advice.md"  # MLflow shows a file whole, and folds a description


def log_advice(store: Store, names: list[str], advice: list[str]) -> str:
    """Show the advice for these searches in the store's MLflow, under a link to their runs, and return its page.

    The same searches are the same run, whose advice is brought up to date. No server is told anything.
    """
    key, text = digest(sorted(names)), "\n".join(advice)
    files = {FILE: markdown(text, {"The runs of these searches": ranking_page(store, names)})}
    record = RunRecord(
        key=key,
        name=f"advice: {', '.join(names)}"[:200],
        params={"searches": len(names)},
        metrics={},
        tags={"kind": "advice"},
        content=digest(files),
        artifacts=lambda: files,
        description=f"The advice from comparing {len(names)} searches.",
        links=(Link("Advice", key, FILE),),
    )
    with store_ledger(store.root) as ledger:
        experiment = StoreExperiment(ledger, COMPARISONS, store.root)
        experiment.sync("advice", [record], final=False)
        return file_page(*experiment.ids_of(key), FILE)
