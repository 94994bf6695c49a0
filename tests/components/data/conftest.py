import pytest

from aspectra.data.ingest import ingest
from aspectra.data.validate import validate


@pytest.fixture
def read(tmp_path):
    """Saves files in one folder, and validates it. A lone content is the file `a.csv`."""

    def read(files, scale="auto", order="auto", **names):
        for name, content in (files if isinstance(files, dict) else {"a.csv": files}).items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return validate(ingest([tmp_path], names), scale, order)

    return read
