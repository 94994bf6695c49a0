"""`rae`: a recursive autoencoder, which joins the neighbours that it can best restore.

Every pair that is easier to restore than the pairs beside it is joined in the same round, so a
sentence takes a few rounds and not one for each word. A review is the mean of its sentences' roots.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize

from aspectra.sentiment.deep.networks.layers import (
    WORD,
    Words,
    mean,
    regroup,
)
from aspectra.sentiment.deep.networks.network import HIDDEN, Network, Plan
from aspectra.sentiment.deep.sequences import Batch

NODE = 32
TIE = 1e-4  # added to every other error, or a repeated word would be joined once a round
CHANGE = 0.25  # how far a parent can be from the sum of its children
RECONSTRUCTION = 0.2  # its weight in the loss, beside the label's


class Rae(Network):
    rate = 5e-3

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan, NODE)
        self.words = Words(plan)
        self.leaf = nn.Sequential(nn.Linear(WORD, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, NODE))
        self.join = nn.Linear(2 * NODE, NODE)
        self.split = nn.Linear(NODE, 2 * NODE)

    def interact(self, children: Tensor) -> Tensor:
        return self.join.forward(children)

    def compose(self, children: Tensor) -> Tensor:
        """A parent for each pair of children. The sum lets a word's signal reach the root."""
        left, right = children.chunk(2, -1)
        return left + right + CHANGE * self.interact(children).tanh()

    def roots(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Each review's vector, and the mean error of restoring children from their parents."""
        nodes = self.leaf(self.words(batch)[batch.mask]).tanh()
        sentence, counts = batch.by_sentence()
        errors = [nodes.new_zeros(1)]
        while len(nodes) > counts.sum():
            pairs = torch.cat([nodes[:-1], nodes[1:]], -1)
            with torch.no_grad():
                chosen = _easiest(self._error(pairs, self.compose(pairs)), sentence)
            parents = self.compose(pairs[chosen])
            errors.append(self._error(pairs[chosen].detach(), parents))
            kept = torch.ones_like(sentence, dtype=torch.bool).index_fill(0, chosen + 1, False)
            nodes, sentence = nodes.index_copy(0, chosen, parents)[kept], sentence[kept]
        roots = nodes / (1 + nodes.square().mean(-1, keepdim=True)).sqrt()
        return mean(*regroup(roots, counts)), torch.cat(errors).mean()

    def summarise(self, batch: Batch) -> Tensor:
        return self.roots(batch)[0]

    def loss(self, batch: Batch, answers: Tensor) -> Tensor:
        roots, error = self.roots(batch)
        return cross_entropy(self.head(roots), answers) + RECONSTRUCTION * error

    def _error(self, children: Tensor, parents: Tensor) -> Tensor:
        return (normalize(self.split(parents)) - normalize(children)).square().sum(-1)


def _easiest(errors: Tensor, sentence: Tensor) -> Tensor:
    """The pairs within a sentence whose error is lower than that of both neighbouring pairs."""
    place = torch.arange(len(errors), device=errors.device)
    odd = (place - torch.searchsorted(sentence, sentence[:-1])) % 2
    errors = (errors + TIE * odd).masked_fill(sentence[1:] != sentence[:-1], torch.inf)
    beyond = errors.new_full((1,), torch.inf)
    before, after = torch.cat([beyond, errors[:-1]]), torch.cat([errors[1:], beyond])
    return place[(errors < before) & (errors <= after)]
