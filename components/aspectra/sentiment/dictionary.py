"""`lexicon`: the balance of a review's listed opinion words. Labels only calibrate it."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from aspectra.sentiment.classifier import Classifier
from aspectra.sentiment.examples import Examples, HeldOut
from aspectra.sentiment.lexicon import DICTIONARY, Lexicon
from aspectra.sentiment.settings import ClassifierSettings
from aspectra.sentiment.softmax import Matrix
from aspectra.sentiment.task import Task


@dataclass(frozen=True)
class DictionaryLexicon(Classifier):
    lexicon: Lexicon

    @classmethod
    def learn(
        cls, task: Task, examples: Examples, settings: ClassifierSettings, seed: int
    ) -> tuple[Self, HeldOut]:
        scores = lexicon_scores(DICTIONARY, examples.reviews, examples.tokens)
        held_out = HeldOut(scores, np.ones(len(examples), bool))
        return cls(task, examples.calibrate(held_out, face_value(task)), DICTIONARY), held_out

    def scores(self, reviews: pl.DataFrame, tokens: pl.DataFrame) -> Matrix:
        return lexicon_scores(self.lexicon, reviews, tokens)


def lexicon_scores(lexicon: Lexicon, reviews: pl.DataFrame, tokens: pl.DataFrame) -> Matrix:
    """Reviews × 3: the balance of praise and blame, and how much there is of each."""
    praise, blame = lexicon.weigh(reviews, tokens).T
    return np.column_stack([np.tanh(praise - blame), np.log1p(praise), np.log1p(blame)])


def face_value(task: Task) -> Matrix:
    """What `lexicon_scores` say of each class before any label is seen."""
    return np.outer([3, 1, -1], task.polarity)
