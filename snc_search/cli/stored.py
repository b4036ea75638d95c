"""The commands that look at a store."""

import json
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import snc_search
from snc_search.cli.options import STORE, Jobs, Json, Name, Out, Periods, Store, TypedEdges, Width, given
from snc_search.errors import unknown

if TYPE_CHECKING:
    from snc_search.report.results.compared import Compared


def list_searches(store: Store = STORE, as_json: Json = False) -> None:
    """Show each search and its progress, and each clustering."""
    from snc_search.report.terminal.store_listing import show_store

    tables = {"searches": snc_search.searches(store), "clusterings": snc_search.clusterings(store)}
    rows = {kind: json.loads(table.to_json(orient="records")) for kind, table in tables.items()}
    if as_json:
        print(json.dumps(rows, indent=2))
    else:
        show_store(store, **rows)


def ui(
    names: Annotated[list[str] | None, Argument(help="Searches to show together. Default: the latest.")] = None,
    store: Store = STORE,
    port: Annotated[int | None, Option(metavar="N", help="Default: 5000, or any free port.")] = None,
    browser: Annotated[bool, Option(help="Open the page.")] = True,
) -> None:
    """Browse a search's runs in MLflow, best first."""
    from snc_search.study.store import Store as OpenStore
    from snc_search.tracking.server import serving
    from snc_search.tracking.store_experiments import ranking_page

    opened = OpenStore(store)
    page = ranking_page(opened, names or [])
    with serving(opened.root, port) as (address, server):
        address += page
        print(f"{address}\nCtrl-C stops the server.", flush=True)
        if browser:
            webbrowser.open(address)
        server.wait()


def report(
    name: Name = None,
    trial: Annotated[int | None, Option(metavar="N", help="A number from the column `trial`.")] = None,
    rank: Annotated[int | None, Option(metavar="N", help="Or a rank. Default: the winner.")] = None,
    periods: Periods = None,
    width: Width = None,
    typed_edges: TypedEdges = False,
    store: Store = STORE,
    out: Out = None,
    jobs: Jobs = None,
) -> None:
    """Write the report and exports again, for the winner or any trial."""
    print(snc_search.rebuild(**given(locals())).out / "report.html")


def analyse(name: Name = None, store: Store = STORE, out: Out = None, jobs: Jobs = None) -> None:
    """Write the paper's analyses of a search: intervals, rank tests, ablation and more."""
    from snc_search.folders import USUAL_PLACE, results_in
    from snc_search.study.store import Store as OpenStore

    out = out or Path(USUAL_PLACE, OpenStore(store).find(name).name, "analyses")
    snc_search.analyse(name, store=store, out=out, jobs=jobs)
    print(*(out / file for file in sorted(results_in(out.expanduser()))), sep="\n")


def compare(
    names: Annotated[list[str] | None, Argument(help="Searches. Default: all in the store.")] = None,
    by: Annotated[str | None, Option(metavar="PARAMETER", help="Show its effect, as in measure or tf.n.")] = None,
    store: Store = STORE,
    out: Annotated[Path | None, Option(metavar="DIR", help="Default: snc-results/comparison.")] = None,
    as_json: Json = False,
) -> None:
    """Compare searches: which setting to use, the best on each, and how far their maps agree."""
    conclude_comparison(snc_search.compare(*names or [], store=store, out=out), by, as_json)


def conclude_comparison(compared: Compared, parameter: str | None, as_json: bool) -> None:
    from snc_search.report.terminal.comparison import show_comparison

    if as_json:
        effect = {"effect": json.loads(compared.effect(parameter).to_json())} if parameter else {}
        print(json.dumps(compared.summary | {"link": compared.link} | effect, indent=2))
    else:
        show_comparison(compared, parameter)


def cache(
    action: Annotated[str | None, Argument(metavar="[clear]", help="The same as --clear.")] = None,
    clear: Annotated[bool, Option("--clear", help="Empty it. Results and MLflow runs stay.")] = False,
    store: Store = STORE,
) -> None:
    """Show the cache's size, or clear it."""
    if action not in (None, "clear"):
        raise unknown("action", str(action), ["clear"])
    size = f"{snc_search.cache_size(store) / 1e6:,.1f} MB"
    if clear or action:
        snc_search.clear_cache(store)
    print(f"Cleared {size}." if clear or action else f"The cache in {store} holds {size}. --clear empties it.")
