"""The commands that look at a store."""

import json
import webbrowser
from typing import Annotated

from typer import Option

import snc_search
from snc_search.cli.options import STORE, Json, Name, Store


def list_searches(store: Store = STORE, as_json: Json = False) -> None:
    """Show each search and its progress."""
    from snc_search.report.terminal import console, figure, plain_table

    rows = json.loads(snc_search.searches(store).to_json(orient="records"))
    table = plain_table("name", "documents", "state", "trials", "best", "J", "", numbers=("documents", "trials", "J"))
    for row in rows:
        progress = f"{row['done']}/{row['trials']}"
        table.add_row(
            row["name"],
            str(row["documents"]),
            row["state"],
            progress,
            row["best"],
            figure(row["j"]),
            row["notes"],
        )
    if as_json:
        print(json.dumps({"searches": rows}, indent=2))
    else:
        console().print(table if rows else f"There is no search in {store} yet. Try: snc-search run example")


def ui(
    name: Name = None,
    store: Store = STORE,
    port: Annotated[int | None, Option(metavar="N", help="Default: 5000, or any free port.")] = None,
    browser: Annotated[bool, Option(help="Open the page.")] = True,
) -> None:
    """Browse a search's runs in MLflow, best first."""
    from snc_search.study.store import Store as Folder
    from snc_search.tracking.database import experiment_id
    from snc_search.tracking.links import runs_table
    from snc_search.tracking.server import serving

    folder = Folder(store)
    name = folder.find(name).name
    with serving(folder.root, port) as (address, server):
        if experiment := experiment_id(folder.root, name):
            address += runs_table(experiment)
        print(f"{address}\nCtrl-C stops the server.", flush=True)
        if browser:
            webbrowser.open(address)
        server.wait()
