"""`cnn_lstm`: an LSTM reads what filters find in runs of three words."""

from torch import Tensor

from aspectra.sentiment.deep.networks.layers import WORD, Convolutions, Recurrent, Words, peak
from aspectra.sentiment.deep.networks.network import HIDDEN, Network, Plan
from aspectra.sentiment.deep.sequences import Batch


class CnnLstm(Network):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan, HIDDEN)
        self.words = Words(plan)
        self.filters = Convolutions(WORD, (3,))
        self.lstm = Recurrent(HIDDEN)

    def summarise(self, batch: Batch) -> Tensor:
        phrases = self.filters(self.words(batch), batch.mask)
        return peak(self.lstm(phrases, batch.mask), batch.mask)
