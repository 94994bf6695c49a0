"""Runs all the servers of a workspace until it is stopped."""

import json
import os
import signal
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress

from aspectra.errors import InputError
from aspectra.serve.guard import is_loopback
from aspectra_flows import environment, progress
from aspectra_flows.servers.orchestrator import ADDRESSES, STARTING, UP
from aspectra_flows.servers.server import Server, Service, service
from aspectra_flows.workspace import Workspace


def run_servers(
    workspace: Workspace,
    host: str,
    ports: Mapping[str, int],
    announce: Callable[[dict[str, str]], None],
) -> None:
    """Returns on Ctrl-C or SIGTERM, and raises if a server stops. Nothing is left running."""
    if not is_loopback(host) and not environment.password():
        raise InputError(f"Others can reach {host}. Set {environment.PASSWORD} to serve there.")
    if workspace.is_locked(UP):
        raise InputError(f"`aspectra up` is running in {workspace.root} already.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    note = workspace.state / ADDRESSES
    note.unlink(missing_ok=True)

    with suppress(KeyboardInterrupt), workspace.lock(UP), ExitStack() as stack:
        servers = {name: Server.at(name, host, port) for name, port in ports.items()}
        urls = {name: server.url for name, server in servers.items()}
        with progress.working("Starting the servers"), workspace.lock(STARTING):
            services = _start(workspace, servers, stack)
            note.write_text(json.dumps(urls))
        announce(urls)
        while True:
            for running in services:
                running.check()
            time.sleep(0.5)


def _start(workspace: Workspace, servers: dict[str, Server], stack: ExitStack) -> list[Service]:
    environment.configure_prefect(workspace.state, servers["prefect"].url, environment.password())
    os.environ["PREFECT_SERVER_UI_API_URL"] = "/api"  # right under whatever name it is reached
    os.environ["PREFECT_RUNNER_POLL_FREQUENCY"] = "2"

    # Prefect reads its environment as it is imported.
    from aspectra_flows.servers import deployments
    from aspectra_flows.tracking.registry import Registry

    deployments.deployments(workspace)  # refuses a bad schedule before anything starts
    Registry.of(workspace)  # makes or moves the store before two servers open it
    services = [stack.enter_context(server.running(workspace)) for server in servers.values()]
    for server, started in zip(servers.values(), services, strict=True):
        server.wait(started)
    return [*services, stack.enter_context(service(workspace, "runner", deployments.__name__))]
