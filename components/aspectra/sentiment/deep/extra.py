"""What the classifiers of the `deep` extra share, and how a user who lacks it is told."""

from dataclasses import dataclass
from importlib.util import find_spec
from typing import ClassVar

from aspectra.errors import InputError
from aspectra.sentiment.classifier import Classifier
from aspectra.sentiment.settings import ClassifierSettings

PACKAGES = ("torch", "transformers")


def missing_extra(who: str) -> str | None:
    """What to tell the user, if the extra is not installed."""
    if all(map(find_spec, PACKAGES)):
        return None
    return (
        f"{who} needs {' and '.join(PACKAGES)}. Install the deep extra: "
        'run `pip install ".[deep]"` in a clone of Aspectra.'
    )


@dataclass(frozen=True)
class DeepClassifier(Classifier):
    costly: ClassVar[bool] = True

    def __post_init__(self) -> None:
        """A model may be loaded on another machine than the one that trained it."""
        if problem := missing_extra("This model's sentiment classifier"):
            raise InputError(problem)

    @classmethod
    def needs_torch(cls, settings: ClassifierSettings) -> bool:
        return True
