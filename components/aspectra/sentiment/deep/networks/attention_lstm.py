"""`attention_lstm`: the aspect vector chooses which states of a BiLSTM count (after Al-Smadi et
al.)."""

import torch
from torch import Tensor, nn

from aspectra.sentiment.deep.networks.layers import (
    WORD,
    Recurrent,
    Target,
    Words,
    beside,
    mean,
)
from aspectra.sentiment.deep.networks.network import HIDDEN, Network, Plan
from aspectra.sentiment.deep.sequences import Batch


class AttentionLstm(Network):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan, 2 * HIDDEN)
        self.words, self.target = Words(plan), Target(plan)
        self.lstm = Recurrent(2 * WORD, both_ways=True)
        self.attention = nn.Sequential(
            nn.Linear(2 * HIDDEN + WORD, HIDDEN), nn.Tanh(), nn.Linear(HIDDEN, 1)
        )

    def summarise(self, batch: Batch) -> Tensor:
        words = self.words(batch)
        target = self.target(batch, words)
        states = self.lstm(beside(words, target), batch.mask)
        relevance = self.attention(beside(states, target))[..., 0]
        return mean(states, relevance.masked_fill(~batch.mask, -torch.inf).softmax(1))
