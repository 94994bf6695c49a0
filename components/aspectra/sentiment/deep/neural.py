"""A network as a classifier: it is saved as arrays, and imports torch only to learn or answer."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from aspectra.sentiment.classifier import Classifier
from aspectra.sentiment.deep.extra import DeepClassifier
from aspectra.sentiment.deep.vocabulary import NetworkVocabulary
from aspectra.sentiment.examples import Examples, HeldOut
from aspectra.sentiment.settings import ClassifierSettings
from aspectra.sentiment.softmax import Matrix
from aspectra.sentiment.task import Task

if TYPE_CHECKING:
    from aspectra.sentiment.deep.networks.network import Network

# The keys of networks.table.NETWORKS, which cannot be imported without torch.
NAMES = (
    *("dnn", "dbn", "autoencoder", "rae", "rntn", "cnn"),
    *("lstm", "stacked_lstm", "bilstm", "combined_lstm", "cnn_lstm"),
    *("hierarchical_lstm", "aspect_cnn", "attention_lstm"),
)
FIRMNESS = 10  # of the prior that the logits are calibrated already


@dataclass(frozen=True)
class NeuralClassifier(DeepClassifier):
    vocabulary: NetworkVocabulary
    vectors: NDArray[np.float32]  # as word2vec left them
    weights: dict[str, NDArray[np.float32]]

    name: ClassVar[str]

    @classmethod
    def learn(
        cls, task: Task, examples: Examples, settings: ClassifierSettings, seed: int
    ) -> tuple[Self, HeldOut]:
        from aspectra.sentiment.deep.sequences import Sequences
        from aspectra.sentiment.deep.training import Trainer, repeatable

        chosen = settings.network
        vocabulary, vectors = NetworkVocabulary.fit(examples, chosen.vectors == "skip_gram", seed)
        inputs = Sequences(vocabulary.encode(examples.reviews, examples.tokens))
        with repeatable(seed):
            network = cls._build(task, vocabulary, vectors, chosen.train_vectors)
            trainer = Trainer(network, inputs, examples.answers, np.random.default_rng(seed))
            held_out = trainer.train(examples.tenth(seed), chosen.epochs)
        softmax = examples.calibrate(held_out, np.eye(len(task.classes)), FIRMNESS)
        return cls(task, softmax, vocabulary, vectors, network.weights()), held_out

    def scores(self, reviews: pl.DataFrame, tokens: pl.DataFrame) -> Matrix:
        from aspectra.sentiment.deep.sequences import Sequences
        from aspectra.sentiment.deep.training import apply

        inputs = Sequences(self.vocabulary.encode(reviews, tokens))
        return apply(self._network, inputs, np.arange(len(reviews)), len(self.task.classes))

    @cached_property
    def _network(self) -> "Network":
        network = self._build(self.task, self.vocabulary, self.vectors, train_vectors=False)
        return network.restored(self.weights)

    @classmethod
    def _build(
        cls,
        task: Task,
        vocabulary: NetworkVocabulary,
        vectors: NDArray[np.float32],
        train_vectors: bool,
    ) -> "Network":
        from aspectra.sentiment.deep.networks.network import Plan
        from aspectra.sentiment.deep.networks.table import NETWORKS

        plan = Plan(vectors, train_vectors, len(vocabulary.aspects) + 1, len(task.classes))
        return NETWORKS[cls.name](plan)


NEURAL: dict[str, type[Classifier]] = {
    name: type(f"NeuralClassifier_{name}", (NeuralClassifier,), {"name": name}) for name in NAMES
}
