"""`combined_lstm`: two LSTMs side by side, under light and heavy dropout."""

import torch
from torch import Tensor, nn

from aspectra.sentiment.deep.networks.layers import (
    WORD,
    Recurrent,
    Words,
    peak,
)
from aspectra.sentiment.deep.networks.network import HIDDEN, Network, Plan
from aspectra.sentiment.deep.sequences import Batch

DROPOUTS = (0.1, 0.4)


class CombinedLstm(Network):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan, len(DROPOUTS) * HIDDEN)
        self.words = Words(plan)
        self.dropouts = nn.ModuleList(map(nn.Dropout, DROPOUTS))
        self.lstms = nn.ModuleList(Recurrent(WORD) for _ in DROPOUTS)

    def summarise(self, batch: Batch) -> Tensor:
        words = self.words(batch)
        branches = zip(self.dropouts, self.lstms, strict=True)
        states = [lstm(dropout(words), batch.mask) for dropout, lstm in branches]
        return peak(torch.cat(states, -1), batch.mask)
