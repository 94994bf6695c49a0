"""Encoded reviews as padded tensors."""

from dataclasses import dataclass

import numpy as np
import polars as pl
import torch
from torch import Tensor

from aspectra.sentiment.deep.training import DEVICE, Rows
from aspectra.sentiment.deep.vocabulary import CUES


@dataclass(frozen=True)
class Batch:
    """Each tensor starts rows × tokens, and is 0 past the end of a review."""

    mask: Tensor
    words: Tensor
    aspects: Tensor
    sentences: Tensor
    cues: Tensor

    def cue(self, name: str) -> Tensor:
        return self.cues[..., list(CUES).index(name)]

    def by_sentence(self) -> tuple[Tensor, Tensor]:
        """For the tokens under `mask`, the number of each one's sentence within the batch, and
        for each row, how many sentences it has."""
        opens = self.mask & (self.sentences.diff(prepend=self.sentences[:, :1] - 1) != 0)
        return opens[self.mask].cumsum(0) - 1, opens.sum(1)


class Sequences:
    def __init__(self, encoded: pl.DataFrame) -> None:
        self.lengths: Rows = np.bincount(encoded["row"].to_numpy())
        self.texts: Rows = np.arange(len(self.lengths))
        self.starts = self.lengths.cumsum() - self.lengths
        self.numbers = encoded.select("word", "aspect", "sentence").to_numpy(order="c")
        self.cues = encoded.select(*CUES).to_numpy(order="c")

    def batch(self, rows: Rows) -> Batch:
        places = np.arange(self.lengths[rows].max())
        mask = places < self.lengths[rows, None]
        tokens = (self.starts[rows, None] + places) * mask
        numbers, cues = (
            torch.from_numpy(values[tokens] * mask[..., None]).to(DEVICE)
            for values in (self.numbers, self.cues)
        )
        words, aspects, sentences = numbers.unbind(-1)
        return Batch(torch.from_numpy(mask).to(DEVICE), words, aspects, sentences, cues)
