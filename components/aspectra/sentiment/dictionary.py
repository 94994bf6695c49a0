"""`lexicon`: the balance of a review's listed opinion words. Labels only calibrate it."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from aspectra.sentiment.classifier import Classifier
from aspectra.sentiment.examples import Examples
from aspectra.sentiment.lexicon import DICTIONARY, Lexicon
from aspectra.sentiment.settings import ClassifierSettings
from aspectra.sentiment.softmax import Matrix, Softmax
from aspectra.sentiment.task import Task


@dataclass(frozen=True)
class DictionaryLexicon(Classifier):
    lexicon: Lexicon
    softmax: Softmax

    @classmethod
    def learn(cls, task: Task, examples: Examples, settings: ClassifierSettings, seed: int) -> Self:
        scores = lexicon_scores(DICTIONARY, examples.reviews, examples.tokens)
        return cls(task, DICTIONARY, Softmax.fit(scores, examples.answers, face_value(task)))

    def probabilities(self, reviews: pl.DataFrame, tokens: pl.DataFrame) -> Matrix:
        return self.softmax.probabilities(lexicon_scores(self.lexicon, reviews, tokens))


def lexicon_scores(lexicon: Lexicon, reviews: pl.DataFrame, tokens: pl.DataFrame) -> Matrix:
    """Reviews × 3: the balance of praise and blame, and how much there is of each."""
    praise, blame = lexicon.weigh(reviews, tokens).T
    return np.column_stack([np.tanh(praise - blame), np.log1p(praise), np.log1p(blame)])


def face_value(task: Task) -> Matrix:
    """What `lexicon_scores` say of each class before any label is seen."""
    return np.outer([3, 1, -1], task.polarity)
