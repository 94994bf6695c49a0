"""The arrays that models compute with."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]


def cells(table: pl.DataFrame) -> tuple[Indices, Indices]:
    return table["row"].to_numpy(), table["column"].to_numpy()


def sums(index: Indices, values: Floats | None, size: int) -> Floats:
    """The sum of the values at each index below `size`. With no values, the count."""
    return np.bincount(index, values, size).astype(np.float64)
