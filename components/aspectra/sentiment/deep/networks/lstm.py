"""`lstm`: one LSTM, left to right, each state at its strongest in the review."""

from torch import Tensor

from aspectra.sentiment.deep.networks.layers import WORD, Recurrent, Words, peak
from aspectra.sentiment.deep.networks.network import HIDDEN, Network, Plan
from aspectra.sentiment.deep.sequences import Batch


class Lstm(Network):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan, HIDDEN)
        self.words = Words(plan)
        self.lstm = Recurrent(WORD)

    def summarise(self, batch: Batch) -> Tensor:
        return peak(self.lstm(self.words(batch), batch.mask), batch.mask)
