"""One server, as a process of its own: run this module in the workspace, with NAME SOCKET."""

import os
import socket
import sys
from collections.abc import Callable
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from aspectra.serve.guard import Login, SameSite
from aspectra_flows.environment import password
from aspectra_flows.workspace import Workspace


def prefect_app(ephemeral: bool = False) -> ASGIApp:
    """Prefect checks the password itself, since its clients also send it over web sockets."""
    from prefect.server.api.server import create_app

    return create_app(ephemeral=ephemeral, final=True)


def mlflow_app() -> ASGIApp:
    from mlflow.server.constants import ARTIFACT_ROOT_ENV_VAR, BACKEND_STORE_URI_ENV_VAR

    from aspectra_flows.tracking.store import artifact_root, store

    workspace = Workspace.open(Path())
    os.environ[BACKEND_STORE_URI_ENV_VAR] = store(workspace)
    os.environ[ARTIFACT_ROOT_ENV_VAR] = artifact_root(workspace)
    os.environ["MLFLOW_SERVER_ENABLE_JOB_EXECUTION"] = "false"
    os.environ["MLFLOW_ENABLE_AI_GATEWAY"] = "false"
    os.environ["MLFLOW_SERVER_DISABLE_SECURITY_MIDDLEWARE"] = "true"  # SameSite is stricter

    from mlflow.server.fastapi_app import create_fastapi_app

    return _behind_login(create_fastapi_app())


def api_app() -> ASGIApp:
    from aspectra.serve.api import create_app
    from aspectra_flows.servers.follower import Follower

    follower = Follower(Workspace.open(Path()))
    follower.start()
    return _behind_login(create_app(lambda: follower.champion))


def _behind_login(app: ASGIApp) -> ASGIApp:
    secret = password()
    return Login(app, secret) if secret else app


APPS: dict[str, Callable[[], ASGIApp]] = {
    "prefect": prefect_app,
    "temporary": lambda: prefect_app(ephemeral=True),
    "mlflow": mlflow_app,
    "api": api_app,
}

if __name__ == "__main__":
    name, descriptor = sys.argv[1:]
    app = SameSite(APPS[name](), local=not password())
    config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=3)
    uvicorn.Server(config).run([socket.socket(fileno=int(descriptor))])
