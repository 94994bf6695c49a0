"""Items that are like a given one, by who reviews them and by what is written of them."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from aspectra.recommend import reasons
from aspectra.recommend.feedback import Feedback
from aspectra.recommend.history import History
from aspectra.recommend.part import Part
from aspectra.recommend.recommender import Recommender
from aspectra.recommend.signals.company import neighbours
from aspectra.recommend.signals.signal import choices, reviewers
from aspectra.recommend.signals.wording import WordProfiles, quoted_words
from aspectra.recommend.sparse import SparseMatrix, scale_columns
from aspectra.settings import Section

SHRINKAGE = 5  # reviews; one shared customer does not make two little-known items alike


@dataclass(frozen=True)
class Similarity(Recommender):
    """Half the cosine of two items' sets of reviewers, plus half that of their word profiles.

    It is a recommender whose users are the items, each having reviewed itself alone.
    """

    Settings = Section
    predicts_ratings = False

    neighbours: SparseMatrix  # item × item
    words: WordProfiles

    @classmethod
    def of(cls, feedback: Feedback) -> Self:
        return cls.fit(feedback, Section(), seed=0)

    @classmethod
    def learn(cls, history: History, settings: Section, seed: int) -> Self:
        sizes = np.sqrt(reviewers(history) + SHRINKAGE)
        shared = neighbours(scale_columns(history.matrix(pl.lit(1)), 1 / sizes))
        place = pl.int_range(len(history.items), eager=True)
        selves = replace(
            history,
            users=history.items.select(user="item"),
            reviews=pl.DataFrame({"row": place, "column": place}),
            mentions=history.mentions.clear(),
        )
        return cls(selves, {}, SparseMatrix.of(shared), WordProfiles.fit(history))

    def parts(self, history: History) -> list[Part]:
        half, by_word = choices(history) / 2, self.words.by_word.matrix
        words = csr_array(half @ by_word.T).sorted_indices()
        return [
            Part("the customers that they share", half, self.neighbours.matrix),
            Part("what their reviews share", words, by_word, quoted_words(history)),
        ]

    def similar(self, items: pl.Series, k: int) -> pl.DataFrame:
        """`item`, `similar`, `rank`, `score` from 0 to 1, `why` and `parts`: at most `k` each."""
        lists = self.recommend(self.history.known_items(items), k).filter(pl.col("score") > 0)
        history = self.history.select(lists["user"])
        pairs = history.locate(lists)
        name = pl.lit(history.items["name"]).gather(pl.col("column"))
        return pairs.hstack(reasons.account(self.parts(history), pairs)).select(
            pl.col("user").alias("item"),
            pl.col("item").alias("similar"),
            "rank",
            "score",
            why=pl.format("{} is similar for {}.", name, "grounds"),
            parts="parts",
        )
