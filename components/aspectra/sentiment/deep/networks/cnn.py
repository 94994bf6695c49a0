"""`cnn`: filters over runs of words, each at its strongest in the review."""

from torch import Tensor

from aspectra.sentiment.deep.networks.layers import WORD, Convolutions, Words, peak
from aspectra.sentiment.deep.networks.network import HIDDEN, Network, Plan
from aspectra.sentiment.deep.sequences import Batch

SIZES = (1, 3, 5)


class Cnn(Network):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan, len(SIZES) * HIDDEN)
        self.words = Words(plan)
        self.filters = Convolutions(WORD, SIZES)

    def summarise(self, batch: Batch) -> Tensor:
        return peak(self.filters(self.words(batch), batch.mask), batch.mask)
