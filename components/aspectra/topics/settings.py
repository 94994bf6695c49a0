"""The settings that every topic model is fitted with."""

from typing import Literal

from pydantic import PositiveFloat, PositiveInt

from aspectra.settings import Section


class LdaSettings(Section):
    count: PositiveInt | Literal["auto"]
    alpha: PositiveFloat | Literal["auto"]
    beta: PositiveFloat
    sweeps: PositiveInt

    def topics_for(self, tokens: int) -> int:
        """The number of topics: under `auto`, 10 for 40,000 tokens and 50 for a million."""
        if self.count == "auto":
            return min(max(round(tokens**0.5 / 20), 5), 100)
        return self.count
