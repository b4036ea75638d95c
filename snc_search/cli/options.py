"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from snc_search.methods import catalogue


def axis(stage: str) -> Any:
    return Option(metavar="A,B", help=f"Replace the space's {stage}s. From: {', '.join(catalogue(stage))}.")


Name = Annotated[str | None, Argument(help="A search's name. Default: the latest.", show_default=False)]
Store = Annotated[Path, Option(metavar="DIR", help="The folder of searches, cache and MLflow runs.")]
Out = Annotated[Path | None, Option(metavar="DIR", help="The folder for results. Default: snc-results/NAME.")]
Jobs = Annotated[int | None, Option(metavar="N", help="Worker processes. Default: one for each core.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object, and nothing else.")]
STORE = Path("mlruns")
Corpus = Annotated[list[str], Argument(help="Files or folders, which merge; a benchmark's name; or `example`.")]
WordNet = Annotated[Path | None, Option(metavar="DIR", help="A WordNet 3.0 `dict` folder, if it is not found.")]
TypedEdges = Annotated[bool, Option("--typed-edges", help="Name each link's kind, through WordNet.")]
Periods = Annotated[
    str | None, Option(metavar="N|YEARS", help="A map for each period: how many, or where they begin, as in 2010,2018.")
]
Width = Annotated[float | None, Option(metavar="MM", help="The figures' width in millimetres, such as 85 or 174.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on a Dask cluster.")]
TrackingUri = Annotated[
    str | None, Option(metavar="URI", help="Also log to this MLflow server. Or MLFLOW_TRACKING_URI.")
]
ShareTexts = Annotated[bool, Option("--share-texts", help="Let that server have titles and quotations too.")]
Seed = Annotated[int, Option(metavar="N", help="Decides everything random.")]
Trials = Annotated[int | None, Option(metavar="N", help="How many, for tpe and random. Default: 100.")]
Report = Annotated[bool, Option(help="Resample the best networks, and write the report.")]


def given(arguments: dict[str, Any]) -> dict[str, Any]:
    """A command's arguments as the Python interface's keywords, less those left unset."""
    return {key: value for key, value in arguments.items() if value is not None and key not in ("corpus", "as_json")}
