"""The `snc-search` command: thin commands over the Python interface, which they import only when run."""

import gc
import io
import signal
import sys

import typer

from snc_search.cli import corpora, relating, searching, serving, stored, tidying
from snc_search.errors import InputError, SncSearchError
from snc_search.files import printable

INTERRUPTED = 130

app = typer.Typer(
    help="Find the best keyphrase map of your texts. Start with `snc-search app`, or `snc-search run example`.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(searching.run)
app.command("app")(serving.serve_app)
app.command()(searching.resume)
app.command()(tidying.tidy)
app.command("list")(stored.list_searches)
app.command()(stored.ui)
app.command()(stored.report)
app.command()(stored.compare)
app.command()(stored.analyse)
app.command()(stored.cache)
app.command()(corpora.inspect)
app.command()(corpora.label)
app.command()(relating.relate)
app.command()(relating.cluster)
app.command()(searching.methods)


def main() -> None:
    gc.set_threshold(100_000)  # imports make many objects and little garbage
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # on Windows, a pipe would take only the local code page
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        app()
    except SystemExit as end:
        if end.code == INTERRUPTED:
            print("Interrupted. Nothing is lost: the same command carries on.", file=sys.stderr)
        raise
    except (SncSearchError, OSError) as error:
        print(f"Error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
    finally:
        gc.freeze()  # or Python ends by searching all that was imported for garbage
