"""Serving the app to this machine alone."""

import secrets
import socket
import webbrowser
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn

from snc_search.api.workspace import Workspace
from snc_search.app.guard import Guard
from snc_search.app.routes import application
from snc_search.app.uploads import Uploads
from snc_search.errors import InputError
from snc_search.study.store import Store

HOST = "127.0.0.1"


def serve(store: Path, port: int | None, browser: bool, jobs: int | None) -> None:
    """Until Ctrl-C."""
    opened, token = Store(store), secrets.token_urlsafe(24)
    with ExitStack() as closing:
        listener = closing.enter_context(_listening(port or 0))
        port = listener.getsockname()[1]
        opened.root.mkdir(parents=True, exist_ok=True)
        private = Path(closing.enter_context(TemporaryDirectory(prefix="app-", dir=opened.root)))
        workspace = closing.enter_context(Workspace(store, jobs=jobs, results=opened.root / "results"))
        workspace.warm_up()
        app = Guard(application(workspace, Uploads(private), token, closing), token, port)
        address = f"http://{HOST}:{port}/?token={token}"
        print(f"{address}\nKeep this address to yourself. Ctrl-C stops the app.", flush=True)
        if browser:
            _open(address, private)
        config = uvicorn.Config(app, log_level="warning", lifespan="off", ws="none", timeout_graceful_shutdown=2)
        uvicorn.Server(config).run([listener])


def _listening(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError, OverflowError:
        raise InputError(f"Port {port} is not free. Choose another --port, or leave it out.") from None


def _open(address: str, private: Path) -> None:
    """By way of a file that only this user can read, since anyone can see a program's arguments."""
    page = private / "open.html"
    link = f'<meta http-equiv="refresh" content="0;url={address}"><a href="{address}">Open snc-search</a>'
    page.write_text(f"<!doctype html><title>snc-search</title>{link}", encoding="utf-8")
    webbrowser.open(page.as_uri())
