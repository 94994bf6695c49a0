import json
from dataclasses import dataclass

import numpy as np
import polars as pl
import pytest

from aspectra.data.scale import Scale
from aspectra.errors import InputError
from aspectra.storage import MANIFEST, Stored


@dataclass(frozen=True)
class Box(Stored):
    content: object


def test_nested_fields_come_back_as_they_were(tmp_path):
    table = pl.DataFrame({"word": ["好", None]})
    Box({"kind": [np.arange(3), table], "array": Scale(1, 5), "../x": None}).save(tmp_path)
    content = Box.load(tmp_path).content
    assert content["kind"][0].tolist() == [0, 1, 2]
    assert content["kind"][1].equals(table)
    assert (content["array"], content["../x"]) == (Scale(1, 5), None)
    assert {path.suffix for path in tmp_path.iterdir()} == {".json", ".npy", ".parquet"}


@pytest.mark.parametrize("content", [{1, 2}, np.array([{}]), {1: "a"}])
def test_what_would_not_come_back_is_not_saved(tmp_path, content):
    with pytest.raises((TypeError, ValueError)):
        Box(content).save(tmp_path)


def test_a_later_format_is_refused(tmp_path):
    (tmp_path / MANIFEST).write_text(json.dumps({"format": 99}))
    with pytest.raises(InputError, match="Upgrade Aspectra"):
        Box.load(tmp_path)
