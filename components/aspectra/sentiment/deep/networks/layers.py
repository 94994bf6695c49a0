"""Layers that networks share. Padding changes no result, so a review's batch does not matter."""

import torch
from torch import Tensor, nn

from aspectra.sentiment.deep.networks.network import HIDDEN, Plan
from aspectra.sentiment.deep.sequences import Batch
from aspectra.sentiment.deep.vocabulary import CUES, DIMENSIONS

WORD = DIMENSIONS + len(CUES)
WORD_DROPOUT = 0.2
CUE_SCALE = 2.0


class Words(nn.Module):
    """Each token's vector and cues, as rows × tokens × WORD."""

    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self.vectors = nn.Parameter(torch.tensor(plan.vectors), plan.train_vectors)
        self.dropout = nn.Dropout1d(WORD_DROPOUT)

    def forward(self, batch: Batch) -> Tensor:
        vectors = self.dropout(nn.functional.embedding(batch.words, self.vectors))
        return torch.cat([vectors, CUE_SCALE * batch.cues], -1) * batch.mask[..., None]


class Target(nn.Module):
    """The aspect vector, rows × WORD: the mean of the term's words plus one for the aspect."""

    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self.aspects = nn.Parameter(torch.zeros(plan.aspects, WORD))

    def forward(self, batch: Batch, words: Tensor) -> Tensor:
        return mean(words, batch.cue("target")) + self.aspects[batch.aspects[:, 0]]


class Recurrent(nn.Module):
    """An LSTM's state at each token: HIDDEN wide, or twice that if it reads `both_ways`."""

    def __init__(self, width: int, both_ways: bool = False) -> None:
        super().__init__()
        self.onwards = nn.LSTM(width, HIDDEN, batch_first=True)
        self.backwards = nn.LSTM(width, HIDDEN, batch_first=True) if both_ways else None

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        states: Tensor = self.onwards(inputs)[0]
        if self.backwards is None:
            return states
        # Each row is reversed within its own length: far faster on a CPU than packed sequences.
        mirror = (mask.sum(1, keepdim=True) - mask.cumsum(1))[..., None]
        reverse = self.backwards(inputs.take_along_dim(mirror, 1))[0]
        return torch.cat([states, reverse.take_along_dim(mirror, 1)], -1)


class Convolutions(nn.Module):
    """HIDDEN filters of each size, at each token."""

    def __init__(self, width: int, sizes: tuple[int, ...]) -> None:
        super().__init__()
        self.filters = nn.ModuleList(nn.Conv1d(width, HIDDEN, n, padding=n // 2) for n in sizes)

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        channels = (inputs * mask[..., None]).mT
        return torch.cat([layer(channels) for layer in self.filters], 1).relu().mT


def peak(states: Tensor, mask: Tensor) -> Tensor:
    """Each feature's highest value over a row's tokens."""
    return states.masked_fill(~mask[..., None], -torch.inf).max(1).values


def mean(states: Tensor, weights: Tensor) -> Tensor:
    return (states * weights[..., None]).sum(1) / weights.sum(1, keepdim=True).clamp(min=1e-6)


def beside(states: Tensor, vector: Tensor) -> Tensor:
    """`states` with a row's `vector` appended at each of its tokens."""
    return torch.cat([states, vector[:, None].expand(-1, states.shape[1], -1)], -1)


def regroup(flat: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
    """Consecutive runs of these `lengths` as padded rows, and their mask."""
    mask = torch.arange(int(lengths.max()), device=flat.device) < lengths[:, None]
    rows = flat.new_zeros(*mask.shape, flat.shape[-1])
    rows[mask] = flat
    return rows, mask
