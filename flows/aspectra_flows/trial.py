"""The form on which a person changes settings for one run."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from aspectra_flows.params import Overrides, parse_overrides


class Trial(BaseModel):
    """Settings for this run alone. With any, it is compared with the champion but not promoted."""

    model_config = ConfigDict(extra="forbid")

    preset: Literal["auto", "restaurant", "hotel", "product", "app"] | None = Field(
        None, title="Aspect preset", serialization_alias="aspects.preset"
    )
    topics: int | None = Field(None, gt=0, title="Topics", serialization_alias="topics.count")
    classifiers: list[str] | None = Field(
        None, title="Sentiment classifiers", serialization_alias="sentiment.models"
    )
    recommenders: list[str] | None = Field(
        None, title="Recommenders", serialization_alias="recommend.models"
    )
    settings: list[str] = Field(
        [], title="Other settings", description="KEY=VALUE, such as recommend.ease.l2=500"
    )

    def overrides(self) -> Overrides:
        named = self.model_dump(by_alias=True, exclude={"settings"})
        return {name: value for name, value in named.items() if value} | parse_overrides(
            self.settings
        )
