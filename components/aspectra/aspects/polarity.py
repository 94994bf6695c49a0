"""How positive an opinion is: by the word lists, or else by what the corpus has taught."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from aspectra.aspects.leaning import DOUBT, FOLDS, around, fold, leanings, listed
from aspectra.aspects.lookup import Lookup, Matrix, Rows
from aspectra.aspects.space import Space
from aspectra.storage import Stored

NEIGHBOURS = 5
NEAR, VERY_NEAR = 0.3, 0.8  # similarities at which a word starts to follow listed ones, and does
ALIKE = 0.7  # the weight of those listed words
SURE = 1.5  # of a word's own listed polarity
CLAUSE, SENTENCE, REVIEW = 0.6, 0.6, 0.5  # of the words around one that is not listed
HOPE = 0.15  # most opinions are kind
MIN_PAIRS = 3

WORD = pl.when(pl.col("weight") < 0).then("¬" + pl.col("stem")).otherwise("stem")
# "Long" leans one way for an aspect, and then further for a term: each corrects those before.
LEVELS = {
    "word": pl.col("stem"),
    "aspect": pl.concat_str("aspect", "stem", separator="\t"),
    "term": pl.concat_str("head", "stem", separator="\t"),
}


@dataclass(frozen=True)
class Polarity(Stored):
    levels: dict[str, Lookup]  # keys × (FOLDS + 1), as `leanings` gives them

    @classmethod
    def fit(
        cls, tokens: pl.DataFrame, pairs: pl.DataFrame, ratings: pl.DataFrame, space: Space
    ) -> Self:
        """`pairs` have their `aspect`."""
        words = tokens.filter(pl.col("tag") != "punctuation").with_columns(key=WORD)
        keys = words.group_by("key").len().filter(pl.col("len") > 1)["key"].sort()
        known = (
            words.group_by("stem").agg(pl.median("prior")).filter(pl.col("prior") != 0).sort("stem")
        )
        priors = known.select(pl.col("prior").cast(pl.Float64)).to_numpy()
        alike, nearness = space.borrow(keys, known["stem"], priors, NEIGHBOURS)
        alike *= np.interp(nearness, [NEAR, VERY_NEAR], [0, ALIKE])
        levels = {"word": Lookup.of(keys, leanings(words, keys, tokens, ratings) + alike)}

        for level in ("aspect", "term"):
            rows = pairs.filter(pl.col("weight") > 0, prior=0).with_columns(key=LEVELS[level])
            kinds = rows.group_by("key").agg(pl.len(), pl.first("stem", "aspect", "head"))
            kinds = kinds.drop_nulls("key").filter(pl.col("len") >= MIN_PAIRS).sort("key")
            count = kinds.select("len").to_numpy()
            replaced = cls(levels)._leaning(kinds) * count / (count + DOUBT)
            own = leanings(rows, kinds["key"], tokens, ratings)
            levels[level] = Lookup.of(kinds["key"], own - replaced)
        return cls(levels)

    def scores(
        self, tokens: pl.DataFrame, pairs: pl.DataFrame, out_of_fold: pl.Series | None
    ) -> pl.Series:
        """From −1 to 1, for pairs with their `aspect`."""

        def column(rows: pl.DataFrame) -> Rows | int:
            if out_of_fold is None:
                return FOLDS
            return np.where(rows["review"].is_in(out_of_fold.implode()), fold(rows), FOLDS)

        words = self.levels["word"]
        leans = words.values[words.rows(tokens.select(WORD).to_series()), column(tokens)]
        felt = np.where(tokens["prior"] != 0, listed(tokens), np.tanh(leans))
        clause, sentence, review = np.tanh(around(tokens, felt, pairs))

        leaning = self._leaning(pairs)[np.arange(len(pairs)), column(pairs)]
        learned = np.tanh(leaning + HOPE) * pairs["weight"].fill_null(1).to_numpy()
        learned += CLAUSE * clause + SENTENCE * sentence + REVIEW * review
        sure = listed(pairs)
        return pl.Series("score", np.tanh(np.where(sure != 0, SURE * sure, learned)).round(3))

    def _leaning(self, pairs: pl.DataFrame) -> Matrix:
        parts = [
            table[pairs.select(LEVELS[name]).to_series()] for name, table in self.levels.items()
        ]
        total: Matrix = np.sum(parts, axis=0)
        return total
