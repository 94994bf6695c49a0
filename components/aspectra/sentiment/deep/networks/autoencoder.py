"""`autoencoder`: dense layers that first learn to restore a bag of words with words knocked out."""

from collections.abc import Callable

from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from aspectra.sentiment.deep.networks.dbn import RARE
from aspectra.sentiment.deep.networks.dnn import WIDTHS, Dnn
from aspectra.sentiment.deep.networks.network import Plan
from aspectra.sentiment.deep.sequences import Batch


class Autoencoder(Dnn):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        output = nn.Linear(WIDTHS[0], 2 * self.words)
        nn.init.constant_(output.bias, RARE)
        self.decoder = nn.Sequential(nn.Linear(WIDTHS[1], WIDTHS[0]), nn.ReLU(), output)

    def pretraining(self) -> list[Callable[[Batch], Tensor]]:
        return [self.reconstruction]

    def reconstruction(self, batch: Batch) -> Tensor:
        bag = self.bag(batch)
        restored = self.decoder(self.encode(batch))
        return binary_cross_entropy_with_logits(restored, bag, reduction="sum") / len(bag)
