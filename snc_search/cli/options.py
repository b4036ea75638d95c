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
Corpus = Annotated[str, Argument(help="A file, a benchmark's name, or `example`.")]
Seed = Annotated[int, Option(metavar="N", help="Decides everything random.")]
Trials = Annotated[int | None, Option(metavar="N", help="How many, for tpe and random. Default: 100.")]
Report = Annotated[bool, Option(help="Resample the best networks, and write the report.")]
