"""The `aspectra` command. Each command imports what it needs when it runs, so all start quickly."""

import os
import sys
from collections.abc import Sequence
from pkgutil import resolve_name

from aspectra.errors import InputError
from aspectra_flows import environment
from aspectra_flows.cli.parser import parser
from aspectra_flows.errors import RunError


def main(argv: Sequence[str] | None = None) -> int:
    """Exits with 2 for a fault in the input, and with 1 for a run that failed otherwise."""
    arguments = vars(parser().parse_args(argv))
    environment.configure()
    try:
        resolve_name(f"{__name__}.{arguments.pop('command')}")(**arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, RunError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        return 1 if isinstance(error, RunError) else 2
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        return 130
    return 0
