"""All of `params.yaml`, typed. Each block's class stands beside the code that it steers."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from aspectra.aspects.settings import AspectSettings
from aspectra.data.sample import SampleSettings
from aspectra.data.settings import DataSettings
from aspectra.data.split import SplitSettings
from aspectra.errors import InputError
from aspectra.recommend.models import RecommendSettings
from aspectra.sentiment.models import SentimentSettings
from aspectra.settings import Section
from aspectra.text.embedding import EmbedSettings
from aspectra.text.tokenizer import TextSettings
from aspectra.topics.model import TopicSettings
from aspectra_flows.compute import ComputeSettings
from aspectra_flows.params import PATHS, SAMPLE, Params, lookup, typed
from aspectra_flows.schedule import ScheduleSettings


class Settings(Section):
    format: Literal[1]
    seed: Annotated[int, Field(ge=0, lt=2**31)]
    language: Literal["auto", "en", "zh", "ar"]
    data: DataSettings
    sample: SampleSettings
    split: SplitSettings
    text: TextSettings
    embed: EmbedSettings
    topics: TopicSettings
    aspects: AspectSettings
    sentiment: SentimentSettings
    recommend: RecommendSettings
    compute: ComputeSettings
    schedule: ScheduleSettings


def check(params: Params, root: Path) -> None:
    """Refuses a wrong setting, or one that names a missing file, before any work is done."""
    typed(Settings, params)
    for name in PATHS:
        path = lookup(params, name)
        if path not in (None, SAMPLE) and not (root / path).exists():
            raise InputError(f"Bad setting {name}: there is no {root / path}.")
