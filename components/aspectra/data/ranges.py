"""Which ratings to believe: the range that they lie in, and that all files share it."""

import numpy as np
import polars as pl

from aspectra.data.scale import USUAL_TOPS, Scale
from aspectra.errors import InputError

STRAY_SHARE = 0.02
MIN_RATINGS_TO_JUDGE = 20
CHANCE = 0.001  # a file is on another scale if its ratings are less likely than this on the widest


def stated_top(rows: pl.DataFrame) -> float | None:
    """What most ratings that say so are out of."""
    tops = rows["out_of"].filter(rows["out_of"] > 0)
    return float(tops.mode().sort()[0]) if len(tops) else None


def plausible_range(rows: pl.DataFrame) -> Scale:
    """The narrowest usual range that holds all but a few strays, such as a 55 among stars."""
    values = rows["rating"].drop_nulls().to_numpy()
    if not len(values):
        return Scale(0, USUAL_TOPS[0])
    strays = max(1, STRAY_SHARE * len(values)) if len(values) >= MIN_RATINGS_TO_JUDGE else 0
    sizes = np.abs(values)
    top = next((top for top in USUAL_TOPS if (sizes > top).sum() <= strays), float(sizes.max()))
    if values.min() < 1 and sizes.max() <= 1:
        top = 1
    top = stated_top(rows) or top
    # −1 is a usual rating beside 0 and 1, and a mark for "missing" beside stars.
    signed = (values < -1).sum() > strays or top == 1 or (values.min() < 0 and values.max() <= 2)
    return Scale(-top if signed else 0, top)


def are_five_stars(ratings: pl.Series, within: Scale) -> bool:
    return within in (Scale(0, 5), Scale(0, 50)) and bool((ratings == within.high).any())


def refuse_mixed_scales(rows: pl.DataFrame) -> None:
    """A 4 of 5 and a 4 of 10 are opposite opinions."""
    rated = rows.select("file", "rating", "out_of").drop_nulls("rating")
    files = {file: part for (file,), part in rated.group_by("file", maintain_order=True)}
    tops = {file: plausible_range(part).high for file, part in files.items()}
    if len(set(tops.values())) < 2:
        return
    wide = max(tops, key=tops.__getitem__)
    reference = pl.concat(files[file]["rating"] for file in files if tops[file] == tops[wide])
    for file, part in files.items():
        share = (reference <= tops[file]).sum() / len(reference)
        if tops[file] < tops[wide] and (stated_top(part) or share ** len(part) < CHANCE):
            raise InputError(
                f"Ratings go up to {tops[file]:g} in {file}, but to {tops[wide]:g} in {wide}. "
                "Convert one file's ratings to the other's scale, or if they are on one scale "
                "already, join the two files."
            )
