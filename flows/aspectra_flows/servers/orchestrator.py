"""Finds a Prefect server for a run from the command line, or starts one for its length."""

import json
import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from aspectra_flows import environment
from aspectra_flows.servers.server import Server
from aspectra_flows.workspace import Workspace

UP = "up"  # the lock that `aspectra up` holds
STARTING = "prefect"  # the lock that keeps two servers from migrating one database
ADDRESSES = "addresses.json"


def addresses(workspace: Workspace) -> dict[str, str]:
    """The URL of each server of `aspectra up`, if it is running and ready."""
    note = workspace.state / ADDRESSES
    return json.loads(note.read_bytes()) if workspace.is_locked(UP) and note.exists() else {}


@contextmanager
def orchestrator(workspace: Workspace) -> Iterator[Callable[[], None]]:
    """Sets Prefect's environment, and gives a function that waits for the server.

    Import Prefect between the two, while the server starts.
    """
    # The flow's records go to the server; the terminal shows our own progress.
    os.environ.setdefault("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", "CRITICAL")
    with ExitStack() as stack:
        wait = _find_or_start(workspace, stack)

        def connect() -> None:
            from aspectra_flows.tasks import flush

            wait()
            stack.callback(flush)

        yield connect


def _find_or_start(workspace: Workspace, stack: ExitStack) -> Callable[[], None]:
    if os.environ.get("PREFECT_API_URL"):
        return lambda: None
    stack.enter_context(workspace.lock(STARTING))
    if url := addresses(workspace).get("prefect"):
        stack.close()
        environment.configure_prefect(workspace.state, url, environment.password())
        return lambda: None
    server = Server.at("temporary")
    environment.configure_prefect(workspace.state, server.url, secrets.token_urlsafe())
    return partial(server.wait, stack.enter_context(server.running(workspace)))
