"""Addresses within the MLflow UI, which by itself opens on an empty page and hides the metrics."""

import json

VIEW_TAG = "mlflow.sharedViewState.best"
VIEW = json.dumps(
    {
        "orderByKey": "metrics.`rank`",
        "orderByAsc": True,
        "selectedColumns": [
            *(f"metrics.`{name}`" for name in ("rank", "j", "hf1", "ri", "q", "objective")),
            *(f"params.`{name}`" for name in ("extractor", "measure", "detector")),
            *(f"tags.`{name}`" for name in ("supervised", "gold")),
        ],
    }
)


def runs_table(experiment: str) -> str:
    """A search's runs, best first."""
    return f"#/experiments/{experiment}/runs?workflowType=machine_learning&viewStateShareKey=best"
