"""The table of recommenders, and the `recommend` block of `params.yaml` that goes with it."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from aspectra.errors import suggest
from aspectra.recommend.bias import Bias
from aspectra.recommend.cp import Cp
from aspectra.recommend.ease import Ease
from aspectra.recommend.popularity import Popularity
from aspectra.recommend.pore import Pore
from aspectra.recommend.rat_ptf import RatPtf
from aspectra.recommend.recommender import Recommender
from aspectra.recommend.senti_ptf import SentiPtf
from aspectra.recommend.tuning import candidates

RECOMMENDERS: dict[str, type[Recommender]] = {
    "bias": Bias,
    "popularity": Popularity,
    "ease": Ease,
    "pore": Pore,
    "rat_ptf": RatPtf,
    "senti_ptf": SentiPtf,
    "cp": Cp,
}


class RecommendSettings(BaseModel):
    """`models`, and a block for each model. A setting is a value or a list of candidates.

    The blocks are extra fields, so that the table above is the only list of their names.
    """

    model_config = ConfigDict(frozen=True, extra="allow")

    models: list[str]

    @property
    def blocks(self) -> dict[str, dict[str, Any]]:
        return self.model_extra or {}

    @model_validator(mode="after")
    def _check_blocks(self) -> Self:
        for name in [*self.models, *self.blocks]:
            if name not in RECOMMENDERS:
                raise ValueError(f"{name} is not a recommender. {suggest(name, RECOMMENDERS)}")
            if self.models.count(name) > 1:
                raise ValueError(f"models names {name} twice. Remove one.")
            _check_block(name, self.blocks.get(name))
        return self


def _check_block(model: str, block: Any) -> None:
    settings = RECOMMENDERS[model].Settings
    if not isinstance(block, dict):
        raise ValueError(f"{model} needs a block that sets {', '.join(settings.model_fields)}.")
    options = candidates(block)
    for name, values in options.items():
        if name not in settings.model_fields:
            hint = suggest(str(name), settings.model_fields)
            raise ValueError(f"{model}.{name} is not a setting. {hint}")
        if not values:
            raise ValueError(f"{model}.{name} has no candidates. Give it at least one.")

    first = {name: values[0] for name, values in options.items()}
    moves = [{name: value} for name, values in options.items() for value in values[1:]]
    for move in [{}, *moves]:
        try:
            settings(**first | move)
        except ValidationError as invalid:
            error = invalid.errors()[0]
            raise ValueError(f"{model}.{error['loc'][0]}: {error['msg']}.") from None
