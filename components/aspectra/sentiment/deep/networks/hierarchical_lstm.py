"""`hierarchical_lstm`: one BiLSTM reads each sentence, and another reads the sentences with the
aspect vector (after Ruder et al.)."""

import torch
from torch import Tensor

from aspectra.sentiment.deep.networks.layers import (
    WORD,
    Recurrent,
    Target,
    Words,
    beside,
    peak,
    regroup,
)
from aspectra.sentiment.deep.networks.network import HIDDEN, Network, Plan
from aspectra.sentiment.deep.sequences import Batch


class HierarchicalLstm(Network):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan, 4 * HIDDEN)
        self.words, self.target = Words(plan), Target(plan)
        self.sentence = Recurrent(WORD, both_ways=True)
        self.review = Recurrent(2 * HIDDEN + WORD, both_ways=True)

    def summarise(self, batch: Batch) -> Tensor:
        words = self.words(batch)
        sentence, counts = batch.by_sentence()
        inputs, mask = regroup(words[batch.mask], sentence.bincount())
        sentences, mask = regroup(peak(self.sentence(inputs, mask), mask), counts)
        in_context = self.review(beside(sentences, self.target(batch, words)), mask)
        return peak(torch.cat([sentences, in_context], -1), mask)
