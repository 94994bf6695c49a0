"""The hybrid for lists: the log odds that a user will choose an item, and like it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from aspectra.recommend.arrays import Floats, Indices, cells
from aspectra.recommend.history import History
from aspectra.recommend.hybrid import Hybrid, Trial
from aspectra.recommend.part import Part
from aspectra.recommend.signals.company import WiderCompany
from aspectra.recommend.signals.fame import Fame
from aspectra.recommend.signals.interests import Interests
from aspectra.recommend.signals.names import Names
from aspectra.recommend.signals.periods import Periods
from aspectra.recommend.signals.signal import Signal, reviewers
from aspectra.recommend.signals.traits import Traits
from aspectra.recommend.signals.wording import Wording
from aspectra.recommend.sparse import scale_rows
from aspectra.recommend.weights import choice_weights

LISTS = 4000  # users of a fold whose choices are studied
BATCH = 50  # users who share one sample of the catalogue
SAMPLE = 80  # items in it
LINKED = 20  # more for each user, of the items that are linked to their own
FALLBACK = {"fame: log likes": 1.0}  # where the held-out choices teach nothing

Sample = tuple[Floats, Indices, Floats, Floats]  # values, lists' lengths, chosen, stands_for


@dataclass(frozen=True)
class ListHybrid(Hybrid):
    predicts_ratings = False
    steepest = 5.0  # log odds for a point of rating
    left_out = ("rat_ptf", "cp")
    enough_reviews = 12_000
    signal_kinds: ClassVar[dict[str, type[Signal]]] = {
        "fame": Fame,
        "company": WiderCompany,
        "wording": Wording,
        "interests": Interests,
        "periods": Periods,
        "traits": Traits,
        "names": Names,
    }

    @classmethod
    def weigh(cls, trials: Iterator[Trial], seed: int) -> dict[str, float]:
        random = np.random.default_rng(seed)
        samples: list[Sample] = []
        for model, rest, held_out in trials:
            evidence = model.evidence(rest)
            samples += _samples(list(evidence.values()), rest, held_out, random)
        if not samples:
            return FALLBACK
        values, lengths, chosen, stands_for = map(np.concatenate, zip(*samples, strict=True))
        del samples
        lists = np.arange(len(lengths)).repeat(lengths)
        limits = np.array([part.limits for part in evidence.values()])
        weights = choice_weights(values, lists, chosen, stands_for, limits)
        return dict(zip(evidence, weights.tolist(), strict=True)) if weights.any() else FALLBACK

    def parts(self, history: History) -> list[Part]:
        return [part.centred(len(history.items)) for part in self.weighted(history)]


def _samples(
    parts: list[Part], rest: History, held_out: pl.DataFrame, random: np.random.Generator
) -> Iterator[Sample]:
    """For each batch of users, the held-out items that they liked among a sample of the others.

    Popular items are sampled most, and those linked to the user's own, as a list has to tell those
    apart. In a large catalogue, a sample by popularity alone would miss the linked ones.
    """
    reviews = reviewers(rest)
    liked = held_out.filter(rest.scale.liked(pl.col("rating")), reviews[cells(held_out)[1]] > 0)
    liked = liked.join(rest.reviews, on="row", how="semi")
    likes, reviewed = (
        csr_array((np.ones(len(liked)), cells(liked)), rest.shape),
        rest.matrix(pl.lit(1)),
    )
    appeal = np.where(reviews > 0, reviews + 2, 0)
    common = np.minimum(SAMPLE * appeal / max(appeal.sum(), 1), 1)

    users = random.permutation(np.unique(cells(liked)[0]))[:LISTS]
    for start in range(0, len(users), BATCH):
        rows = users[start : start + BATCH]
        chance = np.clip(LINKED * _links(parts, rows, len(common)), common, 1)
        drawn, chosen = random.random(len(common)) < chance, likes[rows].toarray()
        listed = (chosen > 0) | (drawn & (reviewed[rows].toarray() == 0))
        columns = np.flatnonzero(listed.any(axis=0))
        listed, chosen, chance = listed[:, columns], chosen[:, columns], chance[:, columns]
        yield (
            np.column_stack([part.block(rows, columns)[listed] for part in parts]),
            listed.sum(axis=1),
            (chosen / chosen.sum(axis=1, keepdims=True))[listed],
            1 / np.where(chosen > 0, 1, chance)[listed],
        )


def _links(parts: list[Part], rows: Indices, width: int) -> Floats:
    """Row × column: each item's share of the parts that rest on a user's own items and words."""
    shares = np.zeros((len(rows), width))
    linking = [part for part in parts if part.details is not None and part.root is None]
    for part in linking:
        squares = csr_array(part.users[rows] @ part.items).power(2)
        totals = len(linking) * squares.sum(axis=1).clip(1e-30)
        squares = scale_rows(squares, 1 / totals).tocoo()
        shares[squares.coords] += squares.data
    return shares
