"""The form on which a person changes settings for one run."""

from collections.abc import Iterable
from typing import Any, get_args

from pydantic import BaseModel, ConfigDict, Field

from aspectra.aspects.settings import Preset
from aspectra.recommend.models import RECOMMENDERS
from aspectra.sentiment.models import CLASSIFIERS
from aspectra_flows.params import Overrides, parse_overrides

UNCHANGED = "as in params.yaml"
SETTINGS = {
    "preset": "aspects.preset",
    "topics": "topics.count",
    "classifiers": "sentiment.models",
    "recommenders": "recommend.models",
}


def _some_of(names: Iterable[str], title: str) -> Any:
    menu: dict[str, Any] = {"items": {"type": "string", "enum": list(names)}}
    return Field([], title=title, json_schema_extra=menu)


class Trial(BaseModel):
    """Settings for this run alone. With any, it is compared with the champion but not promoted."""

    model_config = ConfigDict(extra="forbid")

    preset: str = Field(
        default=UNCHANGED,
        title="Aspect preset",
        json_schema_extra={"enum": [UNCHANGED, "auto", *get_args(Preset)]},
    )
    topics: int = Field(default=0, ge=0, title="Topics", description=f"0 is {UNCHANGED}")
    classifiers: list[str] = _some_of(CLASSIFIERS, "Sentiment classifiers")
    recommenders: list[str] = _some_of(RECOMMENDERS, "Recommenders")
    settings: list[str] = Field(
        default=[], title="Other settings", description="KEY=VALUE, such as recommend.ease.l2=500"
    )

    def overrides(self) -> Overrides:
        chosen = self.model_dump(include=set(SETTINGS), exclude_defaults=True)
        return {SETTINGS[name]: value for name, value in chosen.items()} | parse_overrides(
            self.settings
        )
