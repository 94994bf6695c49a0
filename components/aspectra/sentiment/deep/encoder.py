"""`encoder`: logistic regression on a pretrained multilingual transformer, frozen or fine-tuned."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from aspectra.sentiment.deep.extra import DeepClassifier
from aspectra.sentiment.examples import Examples, HeldOut, Mask
from aspectra.sentiment.settings import ClassifierSettings
from aspectra.sentiment.softmax import Matrix, Softmax
from aspectra.sentiment.task import Task

if TYPE_CHECKING:
    from aspectra.sentiment.deep.transformer import Transformer

FIRMNESS = 1500  # of the prior that a feature, in standard deviations, says nothing


@dataclass(frozen=True)
class EncoderClassifier(DeepClassifier):
    """The pretrained weights are not saved, but found again by `source` and checked."""

    source: str  # a name on Hugging Face, or a folder
    revision: str | None  # its commit on Hugging Face
    checksum: str
    tuned: dict[str, NDArray[np.float32]]  # the weights that fine-tuning changed
    head: Softmax

    @classmethod
    def learn(
        cls, task: Task, examples: Examples, settings: ClassifierSettings, seed: int
    ) -> tuple[Self, HeldOut]:
        from aspectra.sentiment.deep.training import Trainer, repeatable
        from aspectra.sentiment.deep.transformer import Transformer

        chosen, classes = settings.encoder, len(task.classes)
        with repeatable(seed):
            model = Transformer(chosen.model, None, task.targeted, classes)
        inputs = model.read(examples.reviews)
        if chosen.tuned_layers:
            model.thaw(chosen.tuned_layers)
            with repeatable(seed):
                trainer = Trainer(model, inputs, examples.answers, np.random.default_rng(seed))
                held_out = trainer.train(examples.tenth(seed), chosen.epochs)
            head = model.head_as_softmax()
        else:
            features = model.features(inputs)

            def fit(rows: Mask) -> Softmax:
                return _regression(features[rows], examples.answers[rows], classes)

            held_out = examples.held_out(
                lambda rows: fit(~rows).log_probabilities(features[rows]), seed
            )
            head = fit(np.ones(len(examples), bool))
        softmax = examples.calibrate(held_out, np.eye(classes))
        pretrained = model.source, model.revision, model.checksum
        return cls(task, softmax, *pretrained, model.weights(), head), held_out

    def scores(self, reviews: pl.DataFrame, tokens: pl.DataFrame) -> Matrix:
        return self.head.log_probabilities(self._model.features(self._model.read(reviews)))

    @cached_property
    def _model(self) -> "Transformer":
        from aspectra.sentiment.deep.transformer import Transformer

        model = Transformer(self.source, self.revision, self.task.targeted, len(self.task.classes))
        model.check(self.checksum)
        return model.restored(self.tuned)


def _regression(features: Matrix, answers: NDArray[np.intp], classes: int) -> Softmax:
    """Fitted on standardised features, and returned in terms of the raw ones."""
    count = max(len(features), 1)
    mean = features.sum(axis=0) / count
    spread = np.sqrt(((features - mean) ** 2).sum(axis=0) / count).clip(1e-3)
    nothing = np.zeros((len(mean), classes))
    fitted = Softmax.fit((features - mean) / spread, answers, nothing, FIRMNESS).weights
    slopes = fitted[:-1] / spread[:, None]
    return Softmax(np.vstack([slopes, fitted[-1] - (mean[:, None] * slopes).sum(axis=0)]))
