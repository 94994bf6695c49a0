"""`rntn`: a recursive neural tensor network, on the recursive autoencoder's trees."""

from torch import Tensor, nn

from aspectra.sentiment.deep.networks.network import Plan
from aspectra.sentiment.deep.networks.rae import NODE, Rae

RANK = 32


class Rntn(Rae):
    """A tensor lets one child multiply the other, as "not" does "good". It is kept as the sum of
    RANK outer products."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self.factors = nn.Linear(2 * NODE, 2 * RANK, bias=False)
        self.slices = nn.Linear(RANK, NODE, bias=False)

    def interact(self, children: Tensor) -> Tensor:
        first, second = self.factors(children).chunk(2, -1)
        return super().interact(children) + self.slices.forward(first * second)
