"""Reviews as rows of TF-IDF weights over n-grams of words and of characters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np
import polars as pl

from aspectra.sentiment.reading import closeness, read
from aspectra.storage import Stored
from aspectra.text.tokens import changes, nearby

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MAX_GRAMS = 300_000  # the most frequent of each view
MAX_CHARACTERS = 4
# With more tokens than this, whole words are seen often enough, and far cheaper than characters.
SMALL_CORPUS = 500_000


def words(batch: pl.DataFrame) -> pl.DataFrame:
    """Stems, marked where negated, and pairs of words."""
    stem = pl.when(pl.col("weight") < 0).then("¬" + pl.col("stem")).otherwise("stem")
    pair = pl.when(~changes("review")).then(pl.col("word").shift() + " " + pl.col("word"))
    return _stack(batch, [stem, pair])


def characters(batch: pl.DataFrame) -> pl.DataFrame:
    """Runs of characters, which see through affixes, misspellings and wrong word boundaries."""
    joined = nearby(pl.col("end") == pl.col("start").shift(-1), -1)
    spelt = pl.when(joined).then("word").otherwise(" " + pl.col("word"))
    letters = batch.select("row", "value", letter=spelt.str.split("")).explode("letter")
    runs = [
        pl.when(pl.col("row") == pl.col("row").shift(length - 1)).then(
            pl.concat_str(pl.col("letter").shift(back) for back in reversed(range(length)))
        )
        for length in range(1, MAX_CHARACTERS + 1)
    ]
    return _stack(letters, runs)


def near_target(view: "View") -> "View":
    def near(batch: pl.DataFrame) -> pl.DataFrame:
        weighed = batch.with_columns(value=closeness().fill_null(1))
        return view(weighed.filter(pl.col("value") > 0.05))

    return near


def target(batch: pl.DataFrame) -> pl.DataFrame:
    """The aspect, and the stems of the term."""
    aspect = pl.when(changes("review")).then("#" + pl.col("aspect"))
    return _stack(batch, [aspect, pl.when(pl.col("distance") == 0).then("stem")])


def _stack(batch: pl.DataFrame, grams: Sequence[pl.Expr]) -> pl.DataFrame:
    return pl.concat(batch.select("row", "value", gram=gram).drop_nulls() for gram in grams)


# From a batch of tokens to `row`, `value` and `gram`.
View = Callable[[pl.DataFrame], pl.DataFrame]
VIEWS: dict[str, View] = {
    "words": words,
    "characters": characters,
    "near words": near_target(words),
    "near characters": near_target(characters),
    "target": target,
}


@dataclass(frozen=True)
class Ngrams(Stored):
    views: dict[str, pl.DataFrame]  # gram, rarity: one row a column of the matrix

    @classmethod
    def fit(cls, reviews: pl.DataFrame, tokens: pl.DataFrame, targeted: bool) -> Self:
        names = [
            name
            for name in VIEWS
            if (targeted or name in ("words", "characters"))
            and (len(tokens) <= SMALL_CORPUS or "characters" not in name)
        ]
        seen = {
            name: [pl.Schema({"gram": pl.String, "len": pl.UInt32}).to_frame()] for name in names
        }
        for batch in read(reviews, tokens):
            for name in names:
                grams = VIEWS[name](batch.with_columns(value=1.0))
                seen[name].append(grams.select("row", "gram").unique().group_by("gram").len())
        return cls({name: _vocabulary(pl.concat(seen[name]), len(reviews)) for name in names})

    def matrix(self, reviews: pl.DataFrame, tokens: pl.DataFrame) -> "csr_array":
        """Reviews × n-grams. In each row, each view has unit length."""
        from scipy.sparse import csr_array, hstack

        counts = {name: csr_array((len(reviews), len(grams))) for name, grams in self.views.items()}
        for batch in read(reviews, tokens):
            for name, grams in self.views.items():
                found = VIEWS[name](batch.with_columns(value=pl.col("emphasis"))).join(
                    grams.with_row_index("column"), on="gram", maintain_order="left"
                )
                place = tuple(found[axis].cast(pl.Int32).to_numpy() for axis in ("row", "column"))
                counts[name] += csr_array((found["value"].to_numpy(), place), counts[name].shape)
        for name, block in counts.items():
            block.data = np.log1p(block.data) * self.views[name]["rarity"].to_numpy()[block.indices]
        return self._normalised(hstack(list(counts.values()), format="csr"))

    def as_new(self, rows: "csr_array", training: "csr_array") -> "csr_array":
        """`rows` with only the n-grams of the `training` rows, as a new review would have. Without
        this, held-out scores are smaller than later ones, and calibration is overconfident."""
        known = rows.multiply(training.sum(axis=0) > 0).tocsr()
        known.eliminate_zeros()
        return self._normalised(known)

    def _normalised(self, matrix: "csr_array") -> "csr_array":
        views = np.repeat(np.arange(len(self.views)), [len(grams) for grams in self.views.values()])
        rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
        block = rows * len(self.views) + views[matrix.indices]
        matrix.data /= np.sqrt(np.bincount(block, matrix.data**2))[block]
        return matrix


def _vocabulary(counts: pl.DataFrame, reviews: int) -> pl.DataFrame:
    return (
        counts.group_by("gram")
        .sum()
        .sort("len", "gram", descending=[True, False])
        .head(MAX_GRAMS)
        .select("gram", rarity=1 + ((1 + reviews) / (1 + pl.col("len"))).log())
    )
