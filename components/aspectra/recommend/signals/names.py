"""Which items have like names: a sequel, a branch, or a product of the same line."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from aspectra.recommend.history import History
from aspectra.recommend.part import Part
from aspectra.recommend.signals.company import neighbours
from aspectra.recommend.signals.signal import Signal, choices, surprises
from aspectra.recommend.sparse import SparseMatrix, scale_columns

LONGEST = 80  # characters of a name that are read
MAX_SHARING = 100  # items; what more of them share marks no family

LIKE_NAME = "a name like that of an item you reviewed"


@dataclass(frozen=True)
class Names(Signal):
    """An item with no name goes by its id, since a catalogue often numbers a line together."""

    kin: SparseMatrix  # item × item: the pieces that their names share, a rare one counting most

    @classmethod
    def learn(cls, history: History, seed: int) -> Self:
        pieces = _pieces(history.items["name"]).filter(
            pl.len().over("piece").is_between(2, MAX_SHARING)
        )
        rows, columns = pieces["item"].to_numpy(), pieces["piece"].rank("dense").to_numpy()
        holds = csr_array(
            (np.ones(len(rows)), (rows, columns)), (history.shape[1], columns.max(initial=0) + 1)
        )
        weights = 1 / np.sqrt(holds.sum(axis=0).clip(1))
        return cls(SparseMatrix.of(neighbours(csr_array(scale_columns(holds, weights).T))))

    def for_lists(self, history: History) -> dict[str, Part]:
        details = history.items["name"].extend_constant("other items", 1)
        return {"kin": Part(LIKE_NAME, choices(history), self.kin.matrix, details).rooted()}

    def for_ratings(self, history: History) -> dict[str, Part]:
        return {
            "kin": Part(
                "your ratings of items with like names", surprises(history), self.kin.matrix
            )
        }


def _pieces(names: pl.Series) -> pl.DataFrame:
    """Each `item`'s `piece`s: its name's beginnings, words, and pairs of Chinese characters."""
    name = pl.col("name")
    rows = names.str.head(LONGEST).str.to_lowercase().to_frame("name").with_row_index("item")
    cuts = rows.with_columns(at=pl.int_ranges(name.str.len_chars())).explode("at")
    pair = name.str.slice(pl.col("at"), 2)
    return (
        pl.concat(
            [
                cuts.select("item", piece="^" + name.str.head(pl.col("at") + 1)),
                cuts.select("item", piece=pair).filter(
                    pl.col("piece").str.contains(r"^\p{Han}{2}$")
                ),
                rows.select("item", piece=name.str.extract_all(r"\w+")).explode("piece"),
            ]
        )
        .drop_nulls()
        .unique(maintain_order=True)
    )
