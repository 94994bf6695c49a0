"""The settings that classifiers are fitted with."""

from typing import Literal

from pydantic import NonNegativeInt, PositiveInt

from aspectra.settings import Section


class NetworkSettings(Section):
    vectors: Literal["skip_gram", "cbow"]
    train_vectors: bool
    epochs: PositiveInt


class EncoderSettings(Section):
    model: str
    tuned_layers: NonNegativeInt
    epochs: PositiveInt


class EnsembleSettings(Section):
    members: list[str]


class ClassifierSettings(Section):
    models: list[str]
    network: NetworkSettings
    encoder: EncoderSettings
    ensemble: EnsembleSettings
