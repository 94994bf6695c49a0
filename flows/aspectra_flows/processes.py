"""Child processes that cannot outlive us, even if we are killed."""

import subprocess
import sys
from contextlib import suppress
from typing import Any

GRACE = 10  # seconds for a server to finish its writes

# The watcher waits on a pipe that closes when we close it or die. It then kills its process
# group, which holds the child and all that the child has started.
WATCHER = ["/bin/sh", "-c", "read -r _; kill -s KILL 0"]


class Child:
    """`python -m MODULE ARGUMENT...`, with the options of `subprocess.Popen`."""

    def __init__(self, module: str, *arguments: str, **options: Any) -> None:
        self._watcher = subprocess.Popen(WATCHER, stdin=subprocess.PIPE, process_group=0)
        # -P keeps a workspace's own files, such as a user's random.py, from shadowing modules.
        command = [sys.executable, "-P", "-m", module, *arguments]
        self.process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, process_group=self._watcher.pid, **options
        )

    def __enter__(self) -> "Child":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(GRACE)
        self.kill()

    def kill(self) -> None:
        self._watcher.communicate()
        self.process.wait()
