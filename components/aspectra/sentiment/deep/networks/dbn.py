"""`dbn`: a deep belief network. Each dense layer first learns as a restricted Boltzmann machine."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn.functional import softplus

from aspectra.sentiment.deep.networks.dnn import Dnn
from aspectra.sentiment.deep.networks.network import Plan
from aspectra.sentiment.deep.sequences import Batch

RARE = -4.0  # a word's bias at the start: most words are absent from most reviews


class Dbn(Dnn):
    activation = staticmethod(torch.sigmoid)
    rate = 5e-3

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self.visible = nn.ParameterList(torch.zeros(layer.in_features) for layer in self.dense)
        nn.init.constant_(self.visible[0], RARE)

    def pretraining(self) -> list[Callable[[Batch], Tensor]]:
        return [partial(self.contrastive_divergence, depth) for depth in range(len(self.layers))]

    def contrastive_divergence(self, depth: int, batch: Batch) -> Tensor:
        """The free energy of the data, less that of what one Gibbs step makes of them."""
        layer, bias = self.dense[depth], self.visible[depth]
        with torch.no_grad():
            data = self.encode(batch, depth)
            dream = (layer(data).sigmoid().bernoulli() @ layer.weight + bias).sigmoid()

        def free_energy(visible: Tensor) -> Tensor:
            energy: Tensor = -visible @ bias - softplus(layer(visible)).sum(1)
            return energy.mean()

        return free_energy(data) - free_energy(dream)
