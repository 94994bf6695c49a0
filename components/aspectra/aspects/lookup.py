"""A row of numbers for each word, and the arithmetic that such rows need."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from aspectra.storage import Stored

Matrix = NDArray[np.float64]
Rows = NDArray[np.int64]


@dataclass(frozen=True)
class Lookup(Stored):
    keys: pl.DataFrame  # key: distinct strings
    values: Matrix  # a row a key, and a last one of zeros for any other string

    @classmethod
    def of(cls, keys: pl.Series, values: Matrix) -> Self:
        return cls(keys.to_frame("key"), np.vstack([values, np.zeros(values.shape[1])]))

    def rows(self, keys: pl.Series) -> Rows:
        return positions(keys, self.keys["key"])

    def __getitem__(self, keys: pl.Series) -> Matrix:
        return self.values.take(self.rows(keys), axis=0)


def positions(keys: pl.Series, among: pl.Series) -> Rows:
    """Where each key stands among distinct others, or their number if it is not there."""
    # Hashes join twice as fast as strings, and have too many values to collide.
    asked, known = (words.cast(pl.String).hash().to_frame("key") for words in (keys, among))
    places = known.with_columns(place=pl.int_range(pl.len()))
    found = asked.join(places, "key", "left", maintain_order="left")
    return found["place"].fill_null(len(among)).to_numpy()


def totals(groups: Rows, values: Matrix, size: int) -> Matrix:
    """The sum of the rows in each of `size` groups, added in order so that it is repeatable."""
    from scipy.sparse import csc_array

    count = len(groups)
    sums: Matrix = csc_array((np.ones(count), groups, np.arange(count + 1)), (size, count)) @ values
    return sums


def shares(rows: Matrix) -> Matrix:
    """Each row scaled to add up to 1, unless it is all zeros."""
    scaled: Matrix = rows / rows.sum(axis=-1, keepdims=True).clip(1e-12)
    return scaled


def unit(rows: Matrix) -> Matrix:
    scaled: Matrix = rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-12)
    return scaled


def spans(tokens: pl.DataFrame, pairs: pl.DataFrame, unit: str) -> tuple[int, Rows, Rows]:
    """How many of a `unit`, sentence or clause, there are, and which each token and pair is in."""

    def key(rows: pl.DataFrame) -> Rows:
        return (rows["review"].cast(pl.Int64) * 2**32 + rows[unit]).to_numpy()

    keys = key(tokens)
    opens = np.diff(keys, prepend=-1) != 0
    return int(opens.sum()), opens.cumsum() - 1, np.searchsorted(keys[opens], key(pairs))
