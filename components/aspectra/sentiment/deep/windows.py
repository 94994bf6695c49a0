"""Reviews as a transformer's windows of subwords, so that a long one is read whole."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from aspectra.data.table import prose
from aspectra.sentiment.deep.training import DEVICE, Rows
from aspectra.sentiment.reading import target_spans

WINDOW = 128  # subwords
REACH = 3.0  # a subword this far from the target counts for 1 / e of one within it


@dataclass(frozen=True)
class WindowBatch:
    subwords: Tensor  # windows × subwords
    mask: Tensor
    pooling: Tensor  # rows × views × the subwords under `mask`: weights that sum to one


class Windows:
    """A review has one view, its whole text. For a target it has a second, around the target."""

    def __init__(self, reviews: pl.DataFrame, tokenizer: Any, targeted: bool) -> None:
        rows = reviews.join(target_spans(reviews), on="review", how="left", maintain_order="left")
        texts = rows.select(prose().fill_null("")).to_series()
        self.targeted, self.padding = targeted, tokenizer.pad_token_id
        self.spans = rows.select("target_start", "target_end").fill_null(0).to_numpy()
        self.texts: Rows = texts.rank("dense").to_numpy().astype(np.intp) - 1

        # For each distinct text: its windows, and where each of their subwords starts and ends.
        self.windows, self.offsets = [], []
        for text in texts.unique().sort():
            cut = tokenizer(
                text,
                truncation=True,
                max_length=min(WINDOW, tokenizer.model_max_length),
                return_overflowing_tokens=True,
                return_offsets_mapping=True,
            )
            self.windows.append([torch.tensor(window) for window in cut["input_ids"]])
            self.offsets.append(np.concatenate(cut["offset_mapping"]))
        self.lengths: Rows = np.array([len(self.offsets[text]) for text in self.texts], np.intp)

    def batch(self, rows: Rows) -> WindowBatch:
        """Rows with one text share its windows."""
        texts, which = np.unique(self.texts[rows], return_inverse=True)
        windows = [window for text in texts for window in self.windows[text]]
        bounds = np.cumsum([0, *(len(self.offsets[text]) for text in texts)])
        pooling = np.zeros((len(rows), 1 + self.targeted, bounds[-1]), np.float32)
        for views, row, number in zip(pooling, rows, which, strict=True):
            own = slice(bounds[number], bounds[number + 1])
            views[0, own], views[1:, own] = 1, self._closeness(row)
        return WindowBatch(
            pad_sequence(windows, batch_first=True, padding_value=self.padding).to(DEVICE),
            pad_sequence([window >= 0 for window in windows], batch_first=True).to(DEVICE),
            torch.from_numpy(pooling / pooling.sum(axis=2, keepdims=True)).to(DEVICE),
        )

    def _closeness(self, row: np.intp) -> np.ndarray:
        (starts, ends), (start, end) = self.offsets[self.texts[row]].T, self.spans[row]
        within, places = np.flatnonzero((ends > start) & (starts < end)), np.arange(len(starts))
        if not len(within):
            return np.ones(len(places))
        return np.asarray(np.exp(-np.abs(places - places.clip(within[0], within[-1])) / REACH))
