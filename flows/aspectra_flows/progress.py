"""Shows which steps are at work, and what each did, on standard error."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn
from rich.text import Text

FRESH = "up to date"


_console = Console(stderr=True, highlight=False, soft_wrap=True)
_board = Progress(
    SpinnerColumn(),
    TextColumn("{task.description}", markup=False),
    TimeElapsedColumn(),
    console=_console,
    transient=True,
    redirect_stdout=False,
    disable=not _console.is_terminal,
)


@contextmanager
def working(name: str) -> Iterator[None]:
    """A spinner for the length of the block, where there is a terminal to draw it on."""
    line = _board.add_task(name)
    _board.start()
    try:
        yield
    finally:
        _board.remove_task(line)
        if not _board.tasks and not _board.disable:
            _board.stop()


def track[T](name: str, work: Callable[[], T]) -> T:
    """Does `work` under a spinner, then prints its result. None means that it was not needed."""
    start = time.monotonic()
    with working(name):
        result = work()
    if result is None:
        _console.print(Text(f"· {name:<18}         {FRESH}", "dim"))
    else:
        seconds = f"{time.monotonic() - start:5.1f} s"
        _console.print(
            Text.assemble(("✓ ", "green"), f"{name:<18}", (seconds, "dim"), f"  {result}")
        )
    return result
