"""`bilstm`: one LSTM in each direction."""

from torch import Tensor

from aspectra.sentiment.deep.networks.layers import WORD, Recurrent, Words, peak
from aspectra.sentiment.deep.networks.network import HIDDEN, Network, Plan
from aspectra.sentiment.deep.sequences import Batch


class BiLstm(Network):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan, 2 * HIDDEN)
        self.words = Words(plan)
        self.lstm = Recurrent(WORD, both_ways=True)

    def summarise(self, batch: Batch) -> Tensor:
        return peak(self.lstm(self.words(batch), batch.mask), batch.mask)
