import numpy as np
import polars as pl

from aspectra.data.sample import SampleSettings, generate

SETTINGS = SampleSettings(users=150, items=20)


def test_the_seed_decides_the_sample():
    assert generate(SETTINGS, 1).reviews.equals(generate(SETTINGS, 1).reviews)
    assert not generate(SETTINGS, 1).reviews.equals(generate(SETTINGS, 2).reviews)


def test_ratings_follow_the_planted_tastes():
    sample = generate(SETTINGS, 0)
    users, items = sample.reviews.select(pl.col("user", "item").str.slice(1).cast(int))
    planted = (sample.concern[users] * sample.quality[items]).sum(axis=1)
    assert np.corrcoef(planted, sample.reviews["rating"])[0, 1] > 0.75
