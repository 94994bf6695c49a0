"""Reviews as rows of TF-IDF weights over n-grams of words and of characters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
import polars as pl

from aspectra.sentiment.reading import closeness, read
from aspectra.sentiment.task import Task
from aspectra.storage import Stored
from aspectra.text.tokens import changes, nearby, paired

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MAX_GRAMS = 300_000  # the most frequent of each view
MAX_CHARACTERS = 4
# With more tokens than this, whole words are seen often enough, and far cheaper than characters.
SMALL_CORPUS = 500_000

SEEN = pl.Schema({"before": pl.String(), "last": pl.String(), "len": pl.UInt32()})  # in reviews
CELLS = pl.Schema({"row": pl.Int32(), "value": pl.Float64(), "key": pl.UInt64()})
KEY = paired(pl.col("before"), pl.col("last")).alias("key")


class Gram(NamedTuple):
    """In two parts, which spares joining strings."""

    last: pl.Expr  # null where a token gives no n-gram
    before: pl.Expr = pl.lit(None, pl.String)  # the word before it, or a mark


def words(batch: pl.DataFrame) -> pl.DataFrame:
    """Stems, marked where negated, and pairs of words."""
    stem = Gram(pl.col("stem"), before=pl.when(pl.col("weight") < 0).then(pl.lit("¬ ")))
    pair = Gram(pl.when(~changes("review")).then("word"), before=pl.col("word").shift())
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
    return _stack(letters, [Gram(run) for run in runs])


def near_target(view: "View") -> "View":
    def near(batch: pl.DataFrame) -> pl.DataFrame:
        weighed = batch.with_columns(value=closeness().fill_null(1))
        return view(weighed.filter(pl.col("value") > 0.05))

    return near


def target(batch: pl.DataFrame) -> pl.DataFrame:
    """The aspect, and the stems of the term."""
    aspect = Gram(pl.when(changes("review")).then("aspect"), before=pl.lit("#"))
    return _stack(batch, [aspect, Gram(pl.when(pl.col("distance") == 0).then("stem"))])


def _stack(batch: pl.DataFrame, grams: Sequence[Gram]) -> pl.DataFrame:
    tables = (batch.select("row", "value", **gram._asdict()) for gram in grams)
    return pl.concat(table.drop_nulls("last") for table in tables)


# From a batch of tokens to `row`, `value`, and the two parts of a `Gram`.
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
    views: dict[str, pl.DataFrame]  # before, last, rarity: one row a column of the matrix

    @classmethod
    def fit(cls, reviews: pl.DataFrame, tokens: pl.DataFrame, task: Task) -> Self:
        names = [
            name
            for name in VIEWS
            if (task.targeted or name in ("words", "characters"))
            and (task.size <= SMALL_CORPUS or "characters" not in name)
        ]
        seen: dict[str, list[pl.DataFrame]] = {name: [SEEN.to_frame()] for name in names}
        for batch in read(reviews, tokens):
            for name in names:
                grams = VIEWS[name](batch.with_columns(value=1.0))
                seen[name].append(_reviews_of_each(grams))
        return cls({name: _vocabulary(pl.concat(seen[name]), len(reviews)) for name in names})

    def matrix(self, reviews: pl.DataFrame, tokens: pl.DataFrame) -> "csr_array":
        """Reviews × n-grams. In each row, each view has unit length."""
        from scipy.sparse import csr_array, hstack

        cells: dict[str, list[pl.DataFrame]] = {name: [CELLS.to_frame()] for name in self.views}
        for batch in read(reviews, tokens):
            for name, found in cells.items():
                grams = VIEWS[name](batch.with_columns(value=pl.col("emphasis")))
                found.append(grams.select(pl.col("row").cast(pl.Int32), "value", KEY))
        blocks = []
        for name, grams in self.views.items():
            columns = grams.select(KEY, column=pl.int_range(pl.len(), dtype=pl.Int32))
            known = pl.concat(cells.pop(name)).join(columns, on="key", maintain_order="left")
            place = known["row"].to_numpy(), known["column"].to_numpy()
            block = csr_array((known["value"].to_numpy(), place), (len(reviews), len(grams)))
            block.data = np.log1p(block.data) * grams["rarity"].to_numpy()[block.indices]
            blocks.append(block)
        return self._normalised(hstack(blocks, format="csr"))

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


def _reviews_of_each(grams: pl.DataFrame) -> pl.DataFrame:
    """The `SEEN` table of one batch."""
    uses = grams.select(KEY, "row", at=pl.int_range(pl.len()))
    counts = uses.group_by("key").agg(pl.first("at"), len=pl.col("row").n_unique())
    return grams.select(pl.col("before", "last").gather(counts["at"]), counts["len"])


def _vocabulary(seen: pl.DataFrame, reviews: int) -> pl.DataFrame:
    counts = seen.group_by(KEY).agg(pl.first("before", "last"), pl.sum("len"))
    return (
        counts.filter(pl.col("len") >= pl.col("len").top_k(MAX_GRAMS).min())
        .sort("len", "last", "before", descending=[True, False, False])
        .head(MAX_GRAMS)
        .select("before", "last", rarity=1 + ((1 + reviews) / (1 + pl.col("len"))).log())
    )
