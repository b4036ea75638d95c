"""Addresses within the MLflow UI, which by itself opens on an empty page and hides the metrics."""

import json
from urllib.parse import quote

HOST, USUAL_PORT = "127.0.0.1", 5000
USUAL_ADDRESS = f"http://{HOST}:{USUAL_PORT}/"

VIEW_TAG = "mlflow.sharedViewState.best"
VIEW = json.dumps(
    {
        "orderByKey": "metrics.`rank`",
        "orderByAsc": True,
        "selectedColumns": [
            *(f"metrics.`{name}`" for name in ("rank", "j", "hf1", "ri", "q", "objective", "f_measure")),
            *(f"params.`{name}`" for name in ("extractor", "measure", "detector")),
            *(f"tags.`{name}`" for name in ("supervised", "gold")),
        ],
    }
)


def runs_table(ids: dict[str, str], names: list[str]) -> str:
    """The runs of one search or of several, best first."""
    experiments = [ids[name] for name in names if name in ids]
    if len(experiments) == 1:
        return f"#/experiments/{experiments[0]}/runs?workflowType=machine_learning&viewStateShareKey=best"
    if not experiments:
        return ""
    chosen = quote(json.dumps(experiments, separators=(",", ":")))
    return f"#/compare-experiments/s?experiments={chosen}&workflowType=machine_learning&viewStateShareKey=best"
