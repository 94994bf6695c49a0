"""A network turns a batch of reviews into one vector each, which a linear layer classifies."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from torch import Tensor, nn

from aspectra.sentiment.deep.sequences import Batch
from aspectra.sentiment.deep.training import Model

HIDDEN = 64
DROPOUT = 0.4


@dataclass(frozen=True)
class Plan:
    """What every network is built from."""

    vectors: NDArray[np.float32]  # one for each word
    train_vectors: bool
    aspects: int
    classes: int


class Network(Model[Batch]):
    def __init__(self, plan: Plan, width: int) -> None:
        super().__init__()
        self.classes = plan.classes
        self.head = nn.Sequential(nn.Dropout(DROPOUT), nn.Linear(width, plan.classes))

    @abstractmethod
    def summarise(self, batch: Batch) -> Tensor:
        """Rows × `width`."""

    def forward(self, batch: Batch) -> Tensor:
        logits: Tensor = self.head(self.summarise(batch))
        return logits
