from pathlib import Path

import pytest
from hypothesis import settings
from ruamel.yaml import YAML

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def defaults():
    """The settings as shipped."""
    return YAML(typ="safe").load(Path(__file__).parents[1] / "params.yaml")
