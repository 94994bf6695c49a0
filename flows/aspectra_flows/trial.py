"""The form on which a person changes settings for one run."""

from collections.abc import Iterable
from typing import Any, get_args

from pydantic import BaseModel, ConfigDict, Field

from aspectra.aspects.settings import AspectSettings
from aspectra.recommend.models import RECOMMENDERS
from aspectra.sentiment.models import CLASSIFIERS
from aspectra_flows.params import Overrides, parse_overrides

UNCHANGED = "as in params.yaml"
PRESETS = get_args(AspectSettings.model_fields["preset"].annotation)


def _some_of(names: Iterable[str], title: str, setting: str) -> Any:
    menu: dict[str, Any] = {"items": {"type": "string", "enum": list(names)}}
    return Field([], title=title, serialization_alias=setting, json_schema_extra=menu)


class Trial(BaseModel):
    """Settings for this run alone. With any, it is compared with the champion but not promoted."""

    model_config = ConfigDict(extra="forbid")

    preset: str = Field(
        default=UNCHANGED,
        title="Aspect preset",
        serialization_alias="aspects.preset",
        json_schema_extra={"enum": [UNCHANGED, *PRESETS]},
    )
    topics: int = Field(
        default=0,
        ge=0,
        title="Topics",
        description=f"0 is {UNCHANGED}",
        serialization_alias="topics.count",
    )
    classifiers: list[str] = _some_of(CLASSIFIERS, "Sentiment classifiers", "sentiment.models")
    recommenders: list[str] = _some_of(RECOMMENDERS, "Recommenders", "recommend.models")
    settings: list[str] = Field(
        default=[], title="Other settings", description="KEY=VALUE, such as recommend.ease.l2=500"
    )

    def overrides(self) -> Overrides:
        named = self.model_dump(by_alias=True, exclude={"settings"}, exclude_defaults=True)
        return named | parse_overrides(self.settings)
