"""The table that every study returns: one row a point on a curve."""

from collections.abc import Iterable

import polars as pl

from aspectra.evaluate.metrics import Metrics

RESULTS = pl.Schema(
    {
        "study": pl.String(),
        "model": pl.String(),
        "x": pl.Int64(),  # what the study varies; a whole number, so that it can be a step
        "metric": pl.String(),
        "value": pl.Float64(),
    }
)


def results(study: str, points: Iterable[tuple[str, int, Metrics]]) -> pl.DataFrame:
    """The table of these models, values of x and metrics."""
    rows = [(study, model, x, *score) for model, x, scores in points for score in scores.items()]
    return pl.DataFrame(rows, RESULTS, orient="row")
