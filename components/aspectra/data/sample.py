"""Synthetic restaurant reviews in English and Chinese, with planted aspects and tastes.

Each restaurant has a cuisine and a true quality on each aspect. Each customer has a favourite
cuisine, a concern for each aspect and a habit of rating high or low. They mostly visit their
cuisine, write about what concerns them, and rate by how those aspects were.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Annotated

import numpy as np
import polars as pl
from numpy.typing import NDArray
from pydantic import Field, PositiveInt

from aspectra.data.sample_words import ASPECTS, CUISINES, PHRASEBOOKS, Phrasebook
from aspectra.settings import Section

CHINESE_SHARE = 0.3
VISITS = (4, 13)
LOYALTY = 12  # how much likelier a visit to the favourite cuisine is
IMPLICIT_SHARE = 0.15
NEGATED_SHARE = 0.15
FIRST_DAY = datetime(2024, 1, 1)


class SampleSettings(Section):
    users: PositiveInt
    items: Annotated[int, Field(ge=VISITS[1])]


@dataclass(frozen=True)
class Sample:
    reviews: pl.DataFrame
    quality: NDArray[np.float64]  # items × ASPECTS, around 0
    concern: NDArray[np.float64]  # users × ASPECTS, each row adding up to 1


def generate(settings: SampleSettings, seed: int) -> Sample:
    random = np.random.default_rng(seed)
    cuisine = np.arange(settings.items) % len(CUISINES)
    quality = random.normal(0.3, 1, (settings.items, len(ASPECTS)))
    fame = random.lognormal(0, 0.5, settings.items)
    concern = random.dirichlet(np.full(len(ASPECTS), 0.6), settings.users)

    rows = []
    for user in range(settings.users):
        book = PHRASEBOOKS["zh" if random.random() < CHINESE_SHARE else "en"]
        habit = random.normal(0, 0.3)
        appeal = fame * np.where(cuisine == random.integers(len(CUISINES)), LOYALTY, 1)
        visits = random.integers(*VISITS)
        for item in random.choice(settings.items, visits, replace=False, p=appeal / appeal.sum()):
            felt = quality[item] + random.normal(0, 0.4, len(ASPECTS))
            stars = 3.3 + habit + 1.3 * concern[user] @ felt + random.normal(0, 0.25)
            talk = concern[user] + 0.05
            aspects = random.choice(len(ASPECTS), 3, replace=False, p=talk / talk.sum())
            text = "".join(_sentence(book, ASPECTS[a], felt[a], random) for a in aspects)
            rows.append(
                {
                    "user": f"u{user:04}",
                    "item": f"r{item:03}",
                    "item_name": f"Synthetic {CUISINES[cuisine[item]]} {item}",
                    "rating": float(np.clip(round(stars), 1, 5)),
                    "text": text.strip(),
                    "time": FIRST_DAY + timedelta(days=int(random.integers(730))),
                    "helpful_votes": int(random.poisson(1)),
                }
            )
    return Sample(pl.DataFrame(rows), quality, concern)


def _sentence(book: Phrasebook, aspect: str, felt: float, random: np.random.Generator) -> str:
    def pick(words: str) -> str:
        return str(random.choice(words.split("|")))

    terms, praise, blame = book.aspects[aspect]
    if felt < 0 and random.random() < NEGATED_SHARE:
        degree, opinion = book.negator, pick(praise)
    else:
        degree = pick(book.strong if abs(felt) > 0.8 else book.mild)
        opinion = pick(praise if felt > 0 else blame)
    pattern = book.implicit if random.random() < IMPLICIT_SHARE else book.explicit
    return pick(pattern).format(term=pick(terms), degree=degree, opinion=opinion)
