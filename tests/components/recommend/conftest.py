from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np
import polars as pl
import pytest

from aspectra.aspects.opinions import OPINIONS
from aspectra.data.scale import Scale
from aspectra.data.table import review_table
from aspectra.recommend.blend import HYBRIDS
from aspectra.recommend.feedback import Feedback
from aspectra.recommend.models import RECOMMENDERS
from aspectra.recommend.tuning import tune

ASPECTS = ["food", "price", "service"]
SIDES = [["harbour", "oysters", "ferry", "gulls"], ["hill", "goulash", "tram", "vines"]]


def _feedback(rows, opinions=()):
    reviews = pl.DataFrame(rows)
    valence = reviews.get_column("valence", default=pl.Series([None] * len(reviews)))
    reviews = review_table(reviews).with_columns(valence=valence.cast(pl.Float64))
    tokens = (
        reviews.select("review", stem=pl.col("text").str.split(" "))
        .explode("stem")
        .drop_nulls()
        .with_columns(word="stem", stop=False)
    )
    texts, found = [text or "" for text in reviews["text"]], []
    for review, aspect, score in opinions:
        start = len(texts[review])
        texts[review] += (
            f" The {aspect} was {'superb' if score > 0 else 'awful'} on visit {review}."
        )
        span = {"sentence_start": start + 1, "sentence_end": len(texts[review])}
        found.append({"review": review, "aspect": aspect, "term": aspect, "score": score} | span)
    reviews = reviews.with_columns(text=pl.Series(texts))
    return Feedback.of(reviews, pl.DataFrame(found, OPINIONS), Scale(1, 5), [tokens])


@pytest.fixture(scope="session")
def make_feedback():
    """Feedback from review rows, and opinions as (the review's row, aspect, score).

    The words of `text` are its tokens, and each opinion adds a sentence to it.
    """
    return _feedback


@dataclass(frozen=True)
class Town:
    feedback: Feedback
    validation: pl.DataFrame
    test: pl.DataFrame
    cares: dict[str, str]  # the aspect that each user rates by


@pytest.fixture(scope="session")
def town():
    """Diners who keep to one side of a river, and each rate by the one aspect that they mind."""
    random = np.random.default_rng(0)
    quality = random.uniform(-1, 1, (60, len(ASPECTS)))
    fame = 1 / (5 + np.arange(60))
    train, validation, test, opinions, cares = [], [], [], [], {}
    for user in range(240):
        minded, habit = user % 3, random.normal(0, 0.2)
        cares[f"u{user}"] = ASPECTS[minded]
        odds = fame * np.where(np.arange(60) % 2 == user % 2, 1, 0.02)
        visits = random.permutation(random.choice(60, 14, replace=False, p=odds / odds.sum()))
        for visit, item in enumerate(visits):
            felt = (quality[item] + random.normal(0, 0.15, len(ASPECTS))).clip(-1, 1)
            row = {
                "user": f"u{user}",
                "item": f"i{item}",
                "item_name": f"Café {item}",
                "rating": np.clip(round(3.2 + habit + 1.8 * felt[minded]), 1, 5),
                "valence": np.clip(felt[minded] + random.normal(0, 0.2), -1, 1),
                "text": " ".join(SIDES[item % 2][(item + visit + n) % 4] for n in range(2)),
                "time": datetime(2024, 1, 1) + timedelta(days=user + visit),
                "helpful_votes": (user + visit) % 4,
            }
            part = validation if visit < 1 else test if visit < 3 else train
            for aspect, name in enumerate(ASPECTS):
                if part is train and random.random() < (0.9 if aspect == minded else 0.15):
                    opinions.append((len(train), name, felt[aspect]))
            part.append(row)
    return Town(_feedback(train, opinions), pl.DataFrame(validation), pl.DataFrame(test), cares)


@pytest.fixture(scope="session")
def fitted(town, defaults):
    """A recommender by its name, or a hybrid by its task, tuned on the town as shipped."""
    models = {}

    def model(name):
        if name not in models and name in HYBRIDS:
            members = {member: model(member) for member in ["ease", "pore", "senti_ptf"]}
            models[name] = HYBRIDS[name].of(members, town.feedback, "hash", seed=0)
        elif name not in models:
            block = defaults["recommend"][name]
            models[name] = tune(RECOMMENDERS[name], block, town.feedback, town.validation, seed=0)
        return models[name]

    return model
