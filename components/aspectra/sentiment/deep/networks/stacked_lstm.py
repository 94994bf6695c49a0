"""`stacked_lstm`: a second LSTM reads the states of the first."""

from torch import Tensor

from aspectra.sentiment.deep.networks.layers import WORD, Recurrent, Words, peak
from aspectra.sentiment.deep.networks.network import HIDDEN, Network, Plan
from aspectra.sentiment.deep.sequences import Batch


class StackedLstm(Network):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan, HIDDEN)
        self.words = Words(plan)
        self.lower, self.upper = Recurrent(WORD), Recurrent(HIDDEN)

    def summarise(self, batch: Batch) -> Tensor:
        states = self.upper(self.lower(self.words(batch), batch.mask), batch.mask)
        return peak(states, batch.mask)
