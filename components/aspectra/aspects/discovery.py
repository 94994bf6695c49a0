"""Discovers aspects by clustering the corpus's terms, and gives them names."""

import numpy as np
import polars as pl

from aspectra.aspects.seeds import PRESETS, SEEDS, preset_seeds
from aspectra.aspects.space import Space

MAX_TERMS, MIN_TERMS = 300, 40
MIN_MENTIONS = 5
CLUSTERS = 14
MIN_SEED_SHARE = 0.3


def nearest_preset(pairs: pl.DataFrame) -> str:
    """The preset whose seeds the terms match most often."""

    def matches(preset: str) -> int:
        return sum(
            len(part.join(preset_seeds(preset, language), left_on="head", right_on="stem"))
            for (language,), part in pairs.group_by("language")
        )

    return max(PRESETS, key=matches)


def discover(
    pairs: pl.DataFrame, tokens: pl.DataFrame, space: Space, preset: pl.DataFrame
) -> pl.DataFrame:
    """Seeds for one language's aspects. With too few terms to cluster, those of the `preset`."""
    terms = (
        pairs.group_by(stem="head")
        .len()
        .filter(pl.col("len") >= MIN_MENTIONS, pl.col("stem").is_in(space.stems.implode()))
        .sort("len", "stem", descending=[True, False])
        .head(MAX_TERMS)
    )
    if len(terms) < MIN_TERMS:
        return preset
    from scipy.cluster.hierarchy import fcluster, ward

    words = (
        tokens.join(terms, "stem", "semi")
        .group_by("stem", "word")
        .len()
        .sort("len", "word", descending=[True, False])
        .unique("stem", keep="first")
        .drop("len")
    )
    cluster = fcluster(ward(space[terms["stem"]]), CLUSTERS, "maxclust").astype(np.int64)
    terms = terms.with_columns(cluster=cluster).join(words, "stem", maintain_order="left")
    terms = terms.join(preset.drop("kind"), "stem", "left", maintain_order="left")
    found = []
    for _, group in terms.group_by("cluster", maintain_order=True):
        votes = group.drop_nulls("aspect").group_by("aspect").agg(pl.sum("len"))
        votes = votes.filter(pl.col("len") >= MIN_SEED_SHARE * int(group["len"].sum()))
        names = [*votes.sort("len", "aspect", descending=True)["aspect"], group["word"][0]]
        found.append(group.select(aspect=pl.lit(names[0]), stem="stem", kind=pl.lit("term")))
    seeds = pl.concat([SEEDS.to_frame(), *found])
    named = preset.join(seeds, "aspect", "semi", maintain_order="left")
    return pl.concat([named, seeds]).unique("stem", keep="first", maintain_order=True)
