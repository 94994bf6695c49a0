"""How a run tells of its end."""

# The flow finds a stage's account, or its refusal, among DVC's own output by these.
RESULT_MARK, ERROR_MARK = "Done: ", "Error: "


class RunError(Exception):
    """A stage or a tool failed, and not for a fault in the input."""
