"""`dnn`: dense layers over a bag of words and the dictionary's scores."""

import torch
from torch import Tensor, nn

from aspectra.sentiment.deep.networks.network import Network, Plan
from aspectra.sentiment.deep.sequences import Batch

BAG_WORDS = 3000  # the most frequent
WIDTHS = (128, 64)
KNOCKED_OUT = 0.2


class Dnn(Network):
    activation = staticmethod(torch.relu)

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan, WIDTHS[-1] + 2)
        self.words = min(len(plan.vectors), BAG_WORDS)
        sizes = (2 * self.words, *WIDTHS)
        self.dense = list(map(nn.Linear, sizes, WIDTHS))
        self.layers = nn.ModuleList(self.dense)  # the same layers, where torch can find them

    def bag(self, batch: Batch, knocked_out: float = 0) -> Tensor:
        """Whether each word occurs, plain and negated. Far from the target it counts for less."""
        places = batch.words * (batch.words < self.words) + self.words * batch.cue("negated").long()
        kept = torch.rand_like(batch.cue("closeness")) >= knocked_out
        empty = batch.cues.new_zeros(len(places), 2 * self.words)
        return empty.scatter_reduce(1, places, batch.cue("closeness") * kept, "amax")

    def encode(self, batch: Batch, depth: int = len(WIDTHS)) -> Tensor:
        """The output of the first `depth` layers. In training, some words are knocked out."""
        values = self.bag(batch, KNOCKED_OUT * self.training)
        for layer in self.dense[:depth]:
            values = self.activation(layer(values))
        return values

    def summarise(self, batch: Batch) -> Tensor:
        polarity = batch.cue("polarity") * batch.cue("closeness") * (1 + batch.cue("contrast"))
        praise_and_blame = torch.stack([polarity, -polarity], -1).relu().sum(1).log1p()
        return torch.cat([self.encode(batch), praise_and_blame], -1)
