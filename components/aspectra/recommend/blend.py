"""The hybrid of each task, built from the models that were tuned before it."""

from aspectra.recommend.hybrid import Hybrid
from aspectra.recommend.list_hybrid import ListHybrid
from aspectra.recommend.rating_hybrid import RatingHybrid

HYBRIDS: dict[str, type[Hybrid]] = {"rating": RatingHybrid, "ranking": ListHybrid}
