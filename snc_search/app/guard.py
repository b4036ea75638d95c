"""Who may ask the app anything: only a page that has its token, at its own address."""

from secrets import compare_digest

from fastapi import Request
from fastapi.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from snc_search.corpus.limits import FILE_BYTES

REQUEST_BYTES = 1_000_000  # of anything but a file
HEADERS = [
    (b"referrer-policy", b"no-referrer"),  # or a DOI's site would learn the token
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
    (b"cache-control", b"no-store"),
]


class Guard:
    """The token opens each path. A cookie would not do: a browser sends it to every port of the machine."""

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app, self._token, self._hosts = app, token, (f"127.0.0.1:{port}", f"localhost:{port}")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            is_start = message["type"] == "http.response.start"
            await send({**message, "headers": [*message["headers"], *HEADERS]} if is_start else message)

        await (self._own_answer(Request(scope)) or self._app)(scope, receive, with_headers)

    def _own_answer(self, request: Request) -> Response | None:
        host, first = request.headers.get("host"), request.scope["path"].removeprefix("/").partition("/")[0]
        if host not in self._hosts or request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("This request comes from another site.", 403)
        if not compare_digest((first or request.query_params.get("token", "")).encode(), self._token.encode()):
            return PlainTextResponse("Open the whole address that `snc-search app` printed, with its token.", 403)
        if not first:
            return RedirectResponse(f"/{self._token}/")
        if "transfer-encoding" in request.headers:
            return PlainTextResponse("A request must say how long it is.", 411)
        limit = FILE_BYTES if request.method == "PUT" else REQUEST_BYTES
        if int(request.headers.get("content-length", 0)) > limit:
            return PlainTextResponse(f"This is past the limit of {limit // 10**6:,} MB. Use a sample of it.", 413)
        return None
