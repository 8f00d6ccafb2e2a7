"""The built frontend and the API's documentation, both served with no network."""

import os
from pathlib import Path

import fastapi_offline
from fastapi import FastAPI, Response
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import HTMLResponse, PlainTextResponse
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

FRONTEND = Path(__file__).parents[1] / "static"
SWAGGER_UI = Path(fastapi_offline.__file__).with_name("static")
# Python's own table takes entries from the system, and some Windows registries call a script text.
MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
NOT_BUILT = (
    "The dashboard's pages are not built. Install the package with pip, or run "
    "`npm ci && npm run build` in frontend/. The API works meanwhile: see /docs."
)


class Files(StaticFiles):
    def file_response(
        self,
        full_path: str | os.PathLike[str],
        stat_result: os.stat_result,
        scope: Scope,
        status_code: int = 200,
    ) -> Response:
        response = super().file_response(full_path, stat_result, scope, status_code)
        path = Path(full_path)
        response.headers["Content-Type"] = MEDIA_TYPES.get(path.suffix, "application/octet-stream")
        # Vite names each asset after its content, so only the page itself can go stale.
        lasting = path.parent.name == "assets"
        response.headers["Cache-Control"] = "max-age=31536000, immutable" if lasting else "no-cache"
        return response


def serve_pages(app: FastAPI) -> None:
    @app.get("/docs", include_in_schema=False)
    async def docs() -> HTMLResponse:
        # Relative addresses, so that the page works under a proxy's sub-path.
        return get_swagger_ui_html(
            openapi_url="openapi.json",
            title=f"{app.title} API",
            swagger_js_url="swagger/swagger-ui-bundle.js",
            swagger_css_url="swagger/swagger-ui.css",
            swagger_favicon_url="swagger/favicon.png",
            swagger_ui_parameters={"validatorUrl": None, "defaultModelsExpandDepth": 0},
        )

    app.mount("/swagger", _compressed(SWAGGER_UI))
    if FRONTEND.is_dir():
        # As the router's last resort it leaves a wrong method on an API path its 405.
        app.router.default = _frontend_or(app.router.default)
    else:
        app.add_route("/", lambda _: PlainTextResponse(NOT_BUILT, 404), include_in_schema=False)


def _compressed(directory: Path) -> ASGIApp:
    files = Files(directory=directory, html=True)
    return GZipMiddleware(files, compresslevel=5, thread_minimum_size=2**15)


def _frontend_or(not_found: ASGIApp) -> ASGIApp:
    frontend = _compressed(FRONTEND)

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        is_page = scope["type"] == "http" and not scope["path"].startswith("/api/")
        await (frontend if is_page else not_found)(scope, receive, send)

    return answer
