"""The git history of a workspace that `init` made. No other repository is ever committed to."""

import os
import shutil
import subprocess

from aspectra.errors import InputError
from aspectra_flows import params
from aspectra_flows.workspace import GRAPH, RAW, Workspace

OURS = "aspectra.workspace"  # set in the repository's own config
RECORDED = (
    *(GRAPH, "dvc.lock", params.FILE, f"{RAW}.dvc", "resources"),
    *(".dvc/config", ".dvc/.gitignore", ".dvcignore", ".gitignore"),
)
# These commits are a program's, and must not wait for a person's name or signing key.
CONFIG = (
    "user.name=Aspectra",
    "user.email=aspectra@localhost",
    "commit.gpgsign=false",
    "tag.gpgsign=false",
)


def begin(workspace: Workspace) -> None:
    if shutil.which("git"):
        _git(workspace, "init", "--initial-branch=main")
        _git(workspace, "config", OURS, "true")
        _commit(workspace, "Make the workspace")


def record(workspace: Workspace, version: str) -> None:
    """Commits all that rebuilds a version, and tags it."""
    if not (shutil.which("git") and (workspace.root / ".git").is_dir()):
        return
    if _git(workspace, "config", "--local", "--default=", OURS) != "true":
        return
    _commit(workspace, f"Publish version {version}")
    if not _git(workspace, "tag", "--list", tag := f"version-{version}"):
        _git(workspace, "tag", tag)


def _commit(workspace: Workspace, message: str) -> None:
    paths = [path for path in RECORDED if (workspace.root / path).exists()]
    _git(workspace, "add", "--force", "--", *paths)
    if _git(workspace, "status", "--porcelain", "--", *paths):
        _git(workspace, "commit", "--no-verify", "--message", message, "--", *paths)


def _git(workspace: Workspace, *arguments: str) -> str:
    options = [word for setting in CONFIG for word in ("-c", setting)]
    # Inside a git hook, GIT_DIR and its like point at another repository.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    done = subprocess.run(
        ["git", *options, *arguments],
        cwd=workspace.root,
        env=environment,
        start_new_session=True,  # stopped halfway, git would leave its index locked
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise InputError(f"git {arguments[0]} failed in {workspace.root}: {done.stderr.strip()}")
    return done.stdout.strip()
