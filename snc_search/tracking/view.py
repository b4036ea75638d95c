"""Our view of the runs, in the form in which MLflow's page saves one. That form is undocumented, so tests browse it."""

import json
from typing import Any

VIEW_KEY = "best"

# In order, with their widths, which fit a window of 1280 pixels. A column that no run has is not shown.
_ALWAYS_SHOWN = {"attributes.`Run Name`": 230, "runDateAndNestInfo": 40}
_COLUMNS = {
    "metrics.`rank`": 65,
    "attributes.`Experiment Name`": 120,
    "params.`dataset`": 100,
    **dict.fromkeys((f"metrics.`{name}`" for name in ("j", "objective", "f_measure", "hf1", "ri", "q")), 75),
    "tags.`shortfall`": 200,
    **dict.fromkeys((f"params.`{name}`" for name in ("extractor", "selection", "measure", "detector")), 100),
    **dict.fromkeys((f"tags.`{name}`" for name in ("supervised", "gold")), 100),
}
_CHARTS = [("j", "extractor"), ("j", "measure"), ("objective", "extractor"), ("objective", "measure")]


def _chart(metric: str, stage: str) -> dict[str, Any]:
    return {
        "uuid": f"{metric}-by-{stage}",
        "type": "SCATTER",
        "metricSectionId": "scores",
        "xaxis": {"type": "PARAM", "key": stage},
        "yaxis": {"type": "METRIC", "key": metric},
        "runsCountToCompare": 100,
        "deleted": False,
        "isGenerated": False,
    }


VIEW = {
    "orderByKey": "metrics.`rank`",
    "orderByAsc": True,
    "selectedColumns": list(_COLUMNS),
    "columnOrder": [*_ALWAYS_SHOWN, *_COLUMNS],
    "columnWidths": _ALWAYS_SHOWN | _COLUMNS,
    "runsHiddenMode": "SHOW_ALL",
    "isAccordionReordered": True,
    "compareRunSections": [{"uuid": "scores", "name": "Scores", "display": True, "isReordered": True}],
    "compareRunCharts": [_chart(metric, stage) for metric, stage in _CHARTS],
}
VIEW_TAGS = {
    f"mlflow.sharedViewState.{VIEW_KEY}": json.dumps({"name": "Ranking", "createdAt": 0, "state": json.dumps(VIEW)}),
    "mlflow.experimentKind": "custom_model_development",
}
