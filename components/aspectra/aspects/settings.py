"""The `aspects` block of the settings."""

from typing import Annotated, Literal

from pydantic import Field

from aspectra.settings import Section

Name = Annotated[str, Field(min_length=1)]
Preset = Literal["restaurant", "hotel", "product", "app"]


class AspectSettings(Section):
    preset: Literal["auto"] | Preset
    seeds: dict[Name, Annotated[list[Name], Field(min_length=1)]]
    annotations: str | None
