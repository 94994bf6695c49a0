import pytest

from aspectra_flows.creation import create
from aspectra_flows.errors import RunError
from aspectra_flows.pipeline import FIRST, Pipeline


def test_a_stage_that_was_queued_when_the_run_ended_touches_nothing(tmp_path):
    workspace = create(tmp_path / "shop", [], {})
    with workspace.lock() as lock, Pipeline.open(workspace, lock) as pipeline:
        pipeline.reproduce(FIRST)
    with pytest.raises(RunError, match="has ended"):
        pipeline.reproduce(FIRST)
    assert (workspace.build / FIRST).exists()
