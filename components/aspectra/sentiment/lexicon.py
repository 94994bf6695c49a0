"""The polarity of words: those of our word lists, and those that a corpus adds."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from aspectra.sentiment.reading import closeness, may_feel, read, wider_prior
from aspectra.sentiment.softmax import Matrix
from aspectra.storage import Stored

WORD = ["language", "stem"]
ENTRIES = pl.Schema({"language": pl.String(), "stem": pl.String(), "polarity": pl.Float64()})
SMOOTHING = 4  # every word starts with this many reviews of the corpus's usual mix
MIN_Z = 1.0  # standard errors by which a word must lean to one side


@dataclass(frozen=True)
class Lexicon(Stored):
    learned: pl.DataFrame  # ENTRIES, from −1 to 1

    @classmethod
    def fit(cls, reviews: pl.DataFrame, tokens: pl.DataFrame, polarity: Matrix) -> Self:
        """Learns from the log-odds of each word between reviews of positive and negative
        `polarity`. Only plain uses count: not those under a negator or far from the target."""
        plain = ~pl.col("stop") & (pl.col("weight") > 0) & (closeness().fill_null(1) > 0.3)
        side = pl.lit(pl.Series(np.sign(polarity))).gather(pl.col("row"))
        uses = [
            batch.filter(plain).select("row", *WORD).unique().select(*WORD, side=side)
            for batch in read(reviews, tokens)
        ]
        if not uses:
            return cls(ENTRIES.to_frame())
        counts = (
            pl.concat(uses)
            .group_by(WORD)
            .agg(liked=(pl.col("side") > 0).sum(), disliked=(pl.col("side") < 0).sum())
        )
        totals = [pl.col(name).sum().over("language") + 1 for name in ("liked", "disliked")]
        share = totals[0] / (totals[0] + totals[1])
        liked = pl.col("liked") + SMOOTHING * share
        disliked = pl.col("disliked") + SMOOTHING * (1 - share)
        log_odds = (liked / disliked * (1 - share) / share).log()
        error = (1 / liked + 1 / disliked).sqrt()
        sure = log_odds.sign() * (log_odds.abs() - MIN_Z * error).clip(0)
        entries = counts.select(*WORD, polarity=sure.tanh())
        return cls(entries.filter(pl.col("polarity") != 0).sort(WORD))

    def weigh(self, reviews: pl.DataFrame, tokens: pl.DataFrame, least: float = 0) -> Matrix:
        """Each review's praise and blame, as reviews × 2: sums over its words whose polarity is
        at `least` this strong, after negation, degree, contrast and distance from the target."""
        polarity = pl.mean_horizontal(pl.col("prior").replace(0, None), "polarity")
        value = polarity * pl.col("weight") * pl.col("emphasis") * closeness().fill_null(1)
        sums = np.zeros((len(reviews), 2))
        learned = self.learned.filter(pl.col("polarity").abs() >= least)["stem"]
        for batch in read(reviews, tokens):
            known = batch.filter(may_feel(learned)).with_columns(prior=wider_prior())
            known = known.join(self.learned, on=WORD, how="left", maintain_order="left")
            strong = (pl.col("prior") != 0) | (pl.col("polarity").abs() >= least)
            found = known.filter(strong).select("row", value=value)
            rows, values = found["row"].to_numpy(), found["value"].to_numpy()
            np.add.at(sums, (rows, (values < 0).astype(int)), np.abs(values))
        return sums


DICTIONARY = Lexicon(ENTRIES.to_frame())
