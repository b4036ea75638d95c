"""The app's addresses. Each is one call of the Python interface."""

import io
import json
import threading
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse, PlainTextResponse, Response

import snc_search
from snc_search.app import requests
from snc_search.app.activities import Activities
from snc_search.app.uploads import Uploads
from snc_search.corpus.languages import LANGUAGES
from snc_search.corpus.limits import FILE_BYTES
from snc_search.errors import InputError, SncSearchError
from snc_search.folders import results_in
from snc_search.report.html.pages import render
from snc_search.tracking.server import serving
from snc_search.tracking.store_experiments import ranking_page

PAGES = Path(__file__).parent / "pages"
COMPARISON = "(comparison)"  # no search can have this name


def application(workspace: snc_search.Workspace, uploads: Uploads, token: str, closing: ExitStack) -> FastAPI:
    """Whatever it starts is stopped by `closing`."""
    app, activities = FastAPI(openapi_url=None), Activities(workspace)
    for router in _reading(uploads, activities), _searches(workspace, activities, closing), _files(workspace):
        app.include_router(router, prefix=f"/{token}")

    def refusal(_: Request, error: Exception) -> Response:
        return PlainTextResponse(uploads.without_folders(str(error)), 400 if isinstance(error, InputError) else 500)

    def mistake(_: Request, error: Any) -> Response:
        first = error.errors()[0]
        return PlainTextResponse(f"{first['loc'][-1]}: {first['msg']}. Correct it, and try again.", 400)

    app.add_exception_handler(SncSearchError, refusal)
    app.add_exception_handler(RequestValidationError, mistake)
    return app


def _reading(uploads: Uploads, activities: Activities) -> APIRouter:
    router = APIRouter()

    @router.get("/")
    def page() -> Response:
        return HTMLResponse(render("app.html", PAGES, languages=LANGUAGES, most_bytes=FILE_BYTES))

    @router.post("/uploads")
    def new_batch() -> str:
        return uploads.new_batch()

    @router.put("/uploads/{batch}")
    async def upload(batch: str, name: str, request: Request) -> None:
        await uploads.add(batch, name, int(request.headers.get("content-length", 0)), request.stream())

    @router.post("/uploads/{batch}/reading")
    def inspect(batch: str, options: requests.Reading) -> Response:
        """A corpus that is refused still has its columns, among which the user can choose."""
        sources, found = uploads.sources(batch), dict[str, Any]()
        try:
            found["headers"] = snc_search.columns(*sources, **options.given)
            inspection = snc_search.inspect(*sources, **options.given)
            found |= inspection.summary | {"lines": inspection.lines()}
        except InputError as error:
            found["error"] = uploads.without_folders(str(error))
        return JSONResponse(found)

    @router.post("/uploads/{batch}/search")
    def search(batch: str, options: requests.Search) -> str:
        return activities.search(uploads.sources(batch), options.given)

    return router


def _searches(workspace: snc_search.Workspace, activities: Activities, closing: ExitStack) -> APIRouter:
    router, store = APIRouter(), workspace.settings.store
    servers: list[str] = []
    starting = threading.Lock()

    @router.get("/searches")
    def searches() -> Response:
        return JSONResponse(json.loads(snc_search.searches(store.root).to_json(orient="records")))

    @router.get("/searches/{name}")
    def state(name: str, seen: int = 0) -> Response:
        return JSONResponse(activities.state(name, seen))

    @router.post("/searches/{name}/edits")
    def edit(name: str, options: requests.Edit) -> None:
        activities.edit(name, options.given)

    router.post("/searches/{name}/cancel")(activities.cancel)
    router.post("/searches/{name}/resume")(activities.resume)

    @router.post("/comparison")
    def compare(chosen: requests.Names) -> str:
        snc_search.compare(*chosen.names, store=store.root, out=_folder(workspace, COMPARISON))
        return f"files/{COMPARISON}/comparison.html"

    @router.post("/mlflow")
    def mlflow(chosen: requests.Names) -> str:
        page = ranking_page(store, chosen.names)
        with starting:
            if not servers:
                servers.append(closing.enter_context(serving(store.root))[0])
        return servers[0] + page

    return router


def _files(workspace: snc_search.Workspace) -> APIRouter:
    router = APIRouter()

    @router.get("/files/{name}/{file}")
    def one(name: str, file: str) -> Response:
        folder = _folder(workspace, name)
        if file not in results_in(folder):
            raise InputError("There is no such file now. Go back to the map, and choose it from its list of files.")
        return FileResponse(folder / file, filename=None if file.endswith(".html") else file)

    @router.get("/files/{name}.zip")
    def all_of(name: str) -> Response:
        folder, buffer = _folder(workspace, name), io.BytesIO()
        with ZipFile(buffer, "w") as archive:
            for file in sorted(results_in(folder)):
                archive.write(folder / file, file)
        return Response(buffer.getvalue(), media_type="application/zip")

    return router


def _folder(workspace: snc_search.Workspace, name: str) -> Path:
    known = name if name == COMPARISON else workspace.settings.store.find(name).name
    return Path(workspace.settings.results or "", known)
