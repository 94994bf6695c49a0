"""Labelled reviews to learn from, and how they are cut into folds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from aspectra.data.table import prose
from aspectra.sentiment.reading import among
from aspectra.sentiment.softmax import Matrix, Softmax

Mask = NDArray[np.bool_]

FOLDS = 5
ENOUGH = 3_000  # held-out rows that calibrate as well as any more would


class HeldOut(NamedTuple):
    """Scores for some of the examples, from models that did not learn from them."""

    scores: Matrix
    rows: Mask


@dataclass(frozen=True)
class Examples:
    reviews: pl.DataFrame
    tokens: pl.DataFrame
    answers: NDArray[np.intp]  # each review's class, by its position among the classes

    def __len__(self) -> int:
        return len(self.answers)

    def take(self, rows: Mask) -> Self:
        reviews = self.reviews.filter(rows)
        return type(self)(reviews, among(self.tokens, reviews), self.answers[rows])

    def at_most(self, tokens: int, seed: int) -> Self:
        """A random sample with about this many tokens, or all of them if they have no more."""
        if len(self.tokens) <= tokens:
            return self
        return self.take(np.random.default_rng(seed).random(len(self)) < tokens / len(self.tokens))

    def held_out(self, score: Callable[[Mask], Matrix], seed: int) -> HeldOut:
        """`score` fits on the rows outside a mask and scores those in it. Folds are taken until
        there are enough rows, so a small corpus is cross-validated and a large one is cut once.
        """
        masks, scores = [], []
        for mask in folds(self.reviews, FOLDS, seed):
            masks.append(mask)
            scores.append(score(mask))
            if sum(map(len, scores)) >= ENOUGH:
                break
        order = np.concatenate([np.flatnonzero(mask) for mask in masks]).argsort()
        return HeldOut(np.concatenate(scores)[order], np.logical_or.reduce(masks))

    def tenth(self, seed: int) -> Mask:
        """Rows to hold out where there is time for one fit only. `held_out` covers them too."""
        return next(folds(self.reviews, 2 * FOLDS, seed))

    def calibrate(self, held_out: HeldOut, face_value: Matrix, firmness: float = 1) -> Softmax:
        """`face_value` is what each score says of each class before any label is seen."""
        return Softmax.fit(held_out.scores, self.answers[held_out.rows], face_value, firmness)


def folds(reviews: pl.DataFrame, count: int, seed: int) -> Iterator[Mask]:
    """Each fold's rows. Rows with one text, such as its several targets, stay together."""
    texts = reviews.select(prose().fill_null("").rank("dense") - 1).to_series().to_numpy()
    fold = np.random.default_rng(seed).permutation(len(np.unique(texts)))[texts] % count
    return (fold == number for number in range(count))
