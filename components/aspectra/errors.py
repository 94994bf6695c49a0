"""The one error that a user can fix, and help for wording it."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(Exception):
    """Bad data, settings or arguments. The message names the cause and the fix."""


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or all of them."""
    choices = sorted(known)
    if nearest := get_close_matches(name, choices, n=1):
        return f"Did you mean {nearest[0]}?"
    return f"Choose from: {', '.join(choices)}."
