"""`ensemble`: a soft vote of other classifiers, in which held-out rows decide each one's say."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
import polars as pl

from aspectra.sentiment.classifier import Classifier
from aspectra.sentiment.examples import Examples, HeldOut
from aspectra.sentiment.settings import ClassifierSettings
from aspectra.sentiment.softmax import Matrix
from aspectra.sentiment.task import Task

FIRMNESS = 20  # of the prior that all members have an equal say


@dataclass(frozen=True)
class Ensemble(Classifier):
    members: list[Classifier]

    costly: ClassVar[bool] = True

    @classmethod
    def needs_torch(cls, settings: ClassifierSettings) -> bool:
        return any(kind.needs_torch(settings) for kind in _kinds(settings))

    @classmethod
    def learn(
        cls, task: Task, examples: Examples, settings: ClassifierSettings, seed: int
    ) -> tuple[Self, HeldOut]:
        lessons = [kind.learn(task, examples, settings, seed) for kind in _kinds(settings)]
        shared = np.logical_and.reduce([rows for _, (_, rows) in lessons])
        votes = [
            member.softmax.log_probabilities(scores[shared[rows]])
            for member, (scores, rows) in lessons
        ]
        held_out = HeldOut(np.hstack(votes), shared)
        equal = np.tile(np.eye(len(task.classes)), (len(votes), 1)) / len(votes)
        softmax = examples.calibrate(held_out, equal, FIRMNESS)
        return cls(task, softmax, [member for member, _ in lessons]), held_out

    def scores(self, reviews: pl.DataFrame, tokens: pl.DataFrame) -> Matrix:
        return np.hstack([member.log_probabilities(reviews, tokens) for member in self.members])


def _kinds(settings: ClassifierSettings) -> list[type[Classifier]]:
    from aspectra.sentiment.models import CLASSIFIERS  # which imports this module

    return [CLASSIFIERS[name] for name in settings.ensemble.members]
