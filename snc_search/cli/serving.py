"""The command that serves the web app."""

from typing import Annotated

from typer import Option

from snc_search.cli.options import STORE, Jobs, Store


def serve_app(
    port: Annotated[int | None, Option(metavar="N", help="Default: any free port.")] = None,
    browser: Annotated[bool, Option(help="Open the page.")] = True,
    store: Store = STORE,
    jobs: Jobs = None,
) -> None:
    """Do the whole job in a browser: read files, search, tidy the map and download the results."""
    from snc_search.app.server import serve

    serve(store, port, browser, jobs)
