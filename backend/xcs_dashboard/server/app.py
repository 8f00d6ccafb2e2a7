"""Puts the web application together."""

import importlib
import pkgutil

from fastapi import Depends, FastAPI

from xcs_dashboard.server import api
from xcs_dashboard.server.access.guard import Guard
from xcs_dashboard.server.access.policy import AccessPolicy
from xcs_dashboard.server.api.dependencies import check_permission
from xcs_dashboard.server.api.status import VERSION
from xcs_dashboard.server.pages import serve_pages
from xcs_dashboard.server.refusals import Problem, report_problems

DESCRIPTION = """Start, control and inspect runs of XCS.

The websocket `/api/runs/{run_id}/stream` sends a run's `metrics` and `status` as they change."""
FIRST_IN_DOCS = ["runs", "metrics", "history", "files", "spec"]


def create_app(policy: AccessPolicy) -> FastAPI:
    """The app, to be given an open lab as `app.state.lab` before it serves."""
    app = FastAPI(
        title="XCS dashboard",
        version=VERSION,
        description=DESCRIPTION,
        servers=[{"url": policy.sub_path}] if policy.sub_path else None,
        openapi_tags=[{"name": tag} for tag in FIRST_IN_DOCS],
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        dependencies=[Depends(check_permission)],
        responses={"4XX": {"model": Problem, "description": "Refused, with the reason."}},
    )
    app.state.policy = policy
    report_problems(app)
    app.add_middleware(Guard, policy=policy)
    for module in pkgutil.walk_packages(api.__path__, f"{api.__name__}."):
        if router := getattr(importlib.import_module(module.name), "router", None):
            app.include_router(router, prefix="/api")
    serve_pages(app)
    return app
