"""The environment that DVC, MLflow and Prefect run in. Set it before they are imported."""

import os
import sysconfig
from pathlib import Path

PASSWORD = "ASPECTRA_PASSWORD"
NO_CALLS_HOME = {
    "DO_NOT_TRACK": "1",
    "DVC_NO_ANALYTICS": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "MLFLOW_DISABLE_TELEMETRY": "true",
    "MLFLOW_MODEL_CATALOG_URI": "",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
}
QUIET = {
    "GIT_PYTHON_REFRESH": "quiet",
    "MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR": "false",
    "MLFLOW_LOGGING_LEVEL": "ERROR",
    "MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT": "true",
}


def configure() -> None:
    for name, value in (NO_CALLS_HOME | QUIET).items():
        os.environ.setdefault(name, value)


def password() -> str | None:
    """What `aspectra up` asks of those who connect, if anything."""
    return os.environ.get(PASSWORD) or None


def configure_prefect(state: Path, url: str, secret: str | None) -> None:
    """For a server of the workspace's own at `url`, and for its clients."""
    (home := state / "prefect").mkdir(parents=True, exist_ok=True)
    os.environ.update(PREFECT_HOME=str(home), PREFECT_API_URL=f"{url}/api")
    os.environ.setdefault("PREFECT_API_BLOCKS_REGISTER_ON_START", "false")  # we use none
    if secret:
        for name in ("PREFECT_SERVER_API_AUTH_STRING", "PREFECT_API_AUTH_STRING"):
            os.environ[name] = f"aspectra:{secret}"


def for_stages() -> dict[str, str]:
    """With this installation's commands first on `PATH`, whether or not it is activated."""
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)])
    return {**os.environ, **NO_CALLS_HOME, "PATH": path, "PYTHONIOENCODING": "utf-8"}
