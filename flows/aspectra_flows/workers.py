"""Processes that run one stage after another, and so import each library once."""

import subprocess
import sys
import threading
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe

import psutil

from aspectra.errors import InputError
from aspectra_flows import environment
from aspectra_flows.errors import RunError
from aspectra_flows.processes import Child
from aspectra_flows.workspace import Workspace

# Allocators keep much of what a stage has freed. A worker that still holds this many bytes is
# replaced, which costs little beside a stage of that size.
MAX_IDLE_MEMORY = 2**30


class Workers:
    """As many as run at once. Leaving it as a context kills them all."""

    def __init__(self, workspace: Workspace, lock: int) -> None:
        self.workspace = workspace
        self.lock = lock  # the workspace lock's descriptor: the next run waits until they are dead
        self._children: dict[Connection, Child] = {}
        self._idle: list[Connection] = []
        self._closed = False
        self._guard = threading.Lock()

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        with self._guard:
            self._closed = True
        for child in self._children.values():
            child.kill()

    def run(self, command: str) -> str:
        """Runs a command of `dvc.yaml`, and gives its account of its work."""
        worker = self._take()
        try:
            worker.send(command)
            outcome: str | Exception = worker.recv()
        except (EOFError, ConnectionError):
            raise RunError(f"`{command}` was killed, perhaps for lack of memory.") from None
        self._release(worker)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _take(self) -> Connection:
        with self._guard:
            if self._closed:
                raise RunError("The run has ended.")
            if self._idle:
                return self._idle.pop()
            ours, theirs = Pipe()
            with theirs:
                child = Child(
                    *(__name__, str(theirs.fileno())),
                    cwd=self.workspace.root,
                    env=environment.for_stages(),
                    stdout=sys.__stderr__,
                    pass_fds=[self.lock, theirs.fileno()],
                )
            self._children[ours] = child
            return ours

    def _release(self, worker: Connection) -> None:
        child = self._children[worker]
        with self._guard:
            if self._closed:
                return
            if psutil.Process(child.process.pid).memory_info().rss < MAX_IDLE_MEMORY:
                self._idle.append(worker)
            else:
                self._children.pop(worker).kill()


def _execute(command: str) -> str | Exception:
    from aspectra_flows.stages.job import run_stage

    try:
        match command.split():
            case ["aspectra", "stage", *stage]:
                return run_stage(*stage)
        subprocess.run(command, shell=True, check=True)  # a stage that the user has added
    except InputError as error:
        return error
    except (OSError, subprocess.CalledProcessError) as error:
        return RunError(f"`{command}` failed: {error}")
    except Exception:
        return RunError(f"`{command}` failed:\n{traceback.format_exc()}")
    return "done"


if __name__ == "__main__":
    with suppress(EOFError), Connection(int(sys.argv[1])) as flow:
        while True:
            flow.send(_execute(flow.recv()))
