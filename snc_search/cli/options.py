"""Options that several commands share."""

import os
from collections.abc import Callable
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from snc_search.corpus.languages import LANGUAGES
from snc_search.corpus.options import WINDOWS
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
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on a Dask cluster.")]
TrackingUri = Annotated[
    str | None, Option(metavar="URI", help="Also log to this MLflow server. Or MLFLOW_TRACKING_URI.")
]
ShareTexts = Annotated[bool, Option("--share-texts", help="Let that server have titles and quotations too.")]
Seed = Annotated[int, Option(metavar="N", help="Decides everything random.")]
Trials = Annotated[int | None, Option(metavar="N", help="How many, for tpe and random. Default: 100.")]
Report = Annotated[bool, Option(help="Resample the best networks, and write the report.")]

READING = {
    "text": ("COLUMN", "The column of text. Default: found by its name or content."),
    "title": ("COLUMN", "The column of titles, which open the texts."),
    "keywords": ("COLUMN", "The column of gold keyphrases. Default: the author keywords."),
    "id": ("COLUMN", "The column of identifiers."),
    "year": ("COLUMN", "The column of years or dates."),
    "label": ("COLUMN", "The column of known classes."),
    "sheet": ("NAME", "The sheet of a workbook."),
    "separator": ("CHARACTER", "Between a table's fields, or `tab`."),
    "encoding": ("NAME", "If it is not UTF-8, UTF-16 or Windows-1252."),
    "language": ("CODE", f"From: {', '.join(LANGUAGES)}. Default: en."),
    "window": ("UNIT", f"What counts as occurring together: {', '.join(WINDOWS)}."),
}


def reads_a_corpus(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options for reading files, in place of its `**reading`."""
    own = list(signature(command).parameters.values())[:-1]
    added = [
        Parameter(
            name,
            Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[str | None, Option(f"--{name}", metavar=value, help=text)],
        )
        for name, (value, text) in READING.items()
    ]
    command.__signature__ = signature(command).replace(parameters=own + added)  # type: ignore[attr-defined]
    command.__annotations__ |= {parameter.name: parameter.annotation for parameter in added}
    return command


def given(arguments: dict[str, Any]) -> dict[str, Any]:
    """A command's arguments as the Python interface's keywords, less those left unset."""
    flat = arguments | arguments.get("reading", {})
    return {
        key: value for key, value in flat.items() if value is not None and key not in ("corpus", "reading", "as_json")
    }


def use_wordnet(folder: Path | None) -> None:
    """Stages find WordNet through the environment, which the workers inherit."""
    if folder:
        os.environ["WNSEARCHDIR"] = str(folder.resolve())
