"""Stands before MLflow's server, and passes everything on. To its page it adds our view as the default."""

import json
import os
import shutil
from contextlib import closing
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from snc_search.tracking.view import VIEW

HOST = "127.0.0.1"
_OF_ONE_CONNECTION = ("connection", "keep-alive", "transfer-encoding")
# Or a table's preview shows three of a document's keyphrases.
_WRAPPED_CELLS = '<style>td[class*="table-cell-ellipsis"] { white-space: normal !important }</style>'


class Proxy(ThreadingHTTPServer):
    allow_reuse_address = os.name == "posix"  # on Windows it would take a port that is in use
    request_queue_size = 128  # the page asks for dozens of files at once
    mlflow_port: int

    def __init__(self, port: int) -> None:
        super().__init__((HOST, port), _Handler)

    def handle_error(self, *_: Any) -> None:
        """A browser that hangs up is no news."""


class _Handler(BaseHTTPRequestHandler):
    server: Proxy

    def forward(self) -> None:
        """Host and Origin go on as they came, since MLflow checks them."""
        is_page = self.command == "GET" and urlsplit(self.path).path == "/"
        # The page must come whole and plain to be added to.
        left_out = ("accept-encoding", "if-none-match", "if-modified-since", "range") if is_page else ()
        headers = {key: value for key, value in self.headers.items() if key.lower() not in left_out}
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with closing(HTTPConnection(HOST, self.server.mlflow_port)) as connection:
            connection.request(self.command, self.path, body, headers)
            answer = connection.getresponse()
            self.send_response_only(answer.status)
            for key, value in answer.getheaders():
                if key.lower() not in _OF_ONE_CONNECTION and not (is_page and key.lower() == "content-length"):
                    self.send_header(key, value)
            self.end_headers()
            if is_page:
                self.wfile.write(answer.read().replace(b"<head>", b"<head>" + _additions(), 1))
            else:
                shutil.copyfileobj(answer, self.wfile)

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = forward


def _additions() -> bytes:
    function = Path(__file__).with_name("default_view.js").read_text(encoding="utf-8")
    return f"<script>{function}useByDefault({json.dumps(VIEW)});</script>{_WRAPPED_CELLS}".encode()
