"""Starts one of the servers, and waits for it."""

import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from aspectra.errors import InputError
from aspectra_flows.errors import RunError
from aspectra_flows.processes import Child
from aspectra_flows.workspace import Workspace

LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Service:
    name: str
    child: Child
    log: Path

    def check(self) -> None:
        if self.child.process.poll() is not None:
            last = self.log.read_text(errors="replace").strip().rpartition("\n")[2]
            raise RunError(f"The {self.name} process stopped ({last[:300]}). See {self.log}.")


@contextmanager
def service(workspace: Workspace, name: str, *command: str, **options: Any) -> Iterator[Service]:
    """Runs a module for the length of the block, with its output in the workspace's logs."""
    log = workspace.state / "logs" / f"{name}.log"
    log.parent.mkdir(parents=True, exist_ok=True)
    with (
        log.open("w") as file,
        Child(*command, cwd=workspace.root, stdout=file, stderr=file, **options) as child,
    ):
        yield Service(name, child, log)


@dataclass(frozen=True)
class Server:
    """Its port is taken at once, so that a clash is found before anything starts."""

    name: str
    listener: socket.socket

    @classmethod
    def at(cls, name: str, host: str = LOOPBACK, port: int = 0) -> "Server":
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            return cls(name, socket.create_server((host, port), family=family))
        except (OSError, OverflowError) as error:
            raise InputError(
                f"Cannot listen on {host}:{port} ({error}). Choose another with --{name}-port."
            ) from None

    @property
    def address(self) -> str:
        """Where this machine reaches it."""
        host, port = self.listener.getsockname()[:2]
        host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host)
        return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"

    @property
    def url(self) -> str:
        return f"http://{self.address}"

    @contextmanager
    def running(self, workspace: Workspace, **options: Any) -> Iterator[Service]:
        descriptor = self.listener.fileno()
        command = (f"{__package__}.apps", self.name, str(descriptor))
        with (
            self.listener,
            service(workspace, self.name, *command, pass_fds=[descriptor], **options) as started,
        ):
            yield started

    def wait(self, started: Service) -> None:
        """Until it answers, with whatever status."""
        while True:
            started.check()
            with suppress(OSError):
                connection = HTTPConnection(self.address, timeout=1)
                connection.request("GET", "/health")
                connection.getresponse().close()
                return
            time.sleep(0.05)
