"""`aspect_cnn`: a CNN that sees the aspect vector beside every word (after Ruder et al.)."""

from torch import Tensor

from aspectra.sentiment.deep.networks.cnn import SIZES
from aspectra.sentiment.deep.networks.layers import WORD, Convolutions, Target, Words, beside, peak
from aspectra.sentiment.deep.networks.network import HIDDEN, Network, Plan
from aspectra.sentiment.deep.sequences import Batch


class AspectCnn(Network):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan, len(SIZES) * HIDDEN)
        self.words, self.target = Words(plan), Target(plan)
        self.filters = Convolutions(2 * WORD, SIZES)

    def summarise(self, batch: Batch) -> Tensor:
        words = self.words(batch)
        return peak(self.filters(beside(words, self.target(batch, words)), batch.mask), batch.mask)
