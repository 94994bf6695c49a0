"""The error of a run that a user cannot mend by changing the input."""


class RunError(Exception):
    """A stage, a server or a tool failed."""
