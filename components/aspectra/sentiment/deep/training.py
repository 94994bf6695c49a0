"""The one training loop, and the one way to run a model, for every network and the encoder."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from aspectra.sentiment.examples import HeldOut, Mask
from aspectra.sentiment.softmax import Matrix

Rows = NDArray[np.intp]
Weights = dict[str, NDArray[np.float32]]

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
BATCH_ROWS, BATCH_TOKENS = 32, 4096  # at most, in training
ANSWER_TOKENS = 1024  # of a batch otherwise: more only adds padding
PATIENCE = 3  # epochs without a gain on the held-out rows
MIN_STEPS = 30  # of an epoch: a small corpus is gone through more than once
PRETRAINING_EPOCHS = 2


class Inputs[B](Protocol):
    lengths: Rows  # of each row, in tokens
    texts: Rows  # a number for each row, equal where rows share work if they share a batch

    def batch(self, rows: Rows) -> B: ...


class Model[B](nn.Module, ABC):
    classes: int
    rate = 2e-3  # Adam's learning rate

    @abstractmethod
    def forward(self, batch: B) -> Tensor:
        """Logits, as rows × classes."""

    def loss(self, batch: B, answers: Tensor) -> Tensor:
        return cross_entropy(self.forward(batch), answers)

    def pretraining(self) -> list[Callable[[B], Tensor]]:
        """Losses that need no labels, each minimised in turn before the labels are seen."""
        return []

    def weights(self) -> Weights:
        """A copy of all that training changes."""
        trained = ((name, value) for name, value in self.named_parameters() if value.requires_grad)
        return {name: value.numpy(force=True).copy() for name, value in trained}

    def restored(self, weights: Weights) -> Self:
        """This model with these weights, ready to answer."""
        with torch.no_grad():
            for name, value in weights.items():
                self.get_parameter(name).copy_(torch.from_numpy(value))
        return self.to(DEVICE).eval()


@contextmanager
def repeatable(seed: int = 0) -> Iterator[int]:
    """Seeds torch and keeps each operation on one thread, since its sums round by how they are
    split. Gives the number of threads that torch had."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with torch.random.fork_rng():
            torch.manual_seed(seed)
            yield threads
    finally:
        torch.set_num_threads(threads)


@dataclass(frozen=True)
class Trainer[B]:
    model: Model[B]
    inputs: Inputs[B]
    answers: Rows
    random: np.random.Generator

    def train(self, held_out: Mask, epochs: int) -> HeldOut:
        """Trains on the other rows, and leaves the model at its best epoch on the held-out ones."""
        self.model.to(DEVICE)
        rows, unseen = np.flatnonzero(~held_out), np.flatnonzero(held_out)
        for loss in self.model.pretraining():
            optimiser = self._optimiser()
            for _ in range(PRETRAINING_EPOCHS):
                for chosen in self._epoch(rows):
                    self._step(optimiser, loss(self.inputs.batch(chosen)))

        optimiser, truth = self._optimiser(), torch.from_numpy(self.answers)
        best: tuple[float, int, Weights, Matrix] | None = None
        for epoch in range(epochs):
            for chosen in self._epoch(rows):
                batch = self.inputs.batch(chosen)
                self._step(optimiser, self.model.loss(batch, truth[chosen].to(DEVICE)))
            logits = apply(self.model.eval(), self.inputs, unseen, self.model.classes)
            error = _calibrated_error(torch.from_numpy(logits), truth[unseen])
            if best is None or error < best[0]:
                best = error, epoch, self.model.weights(), logits
            elif epoch - best[1] >= PATIENCE:
                break
        assert best is not None
        self.model.restored(best[2])
        return HeldOut(best[3], held_out)

    def _optimiser(self) -> torch.optim.Optimizer:
        trained = (value for value in self.model.parameters() if value.requires_grad)
        return torch.optim.AdamW(trained, self.model.rate, fused=True)

    def _epoch(self, rows: Rows) -> Iterator[Rows]:
        """Batches of about equal lengths, in random order."""
        self.model.train()
        steps = 0
        while len(rows) and steps < MIN_STEPS:
            jitter = self.random.lognormal(0, 0.2, len(self.answers))
            roughly = self.inputs.lengths[rows] * jitter[self.inputs.texts[rows]]
            batches = _batches(
                rows[roughly.argsort(kind="stable")], self.inputs.lengths, BATCH_ROWS, BATCH_TOKENS
            )
            steps += len(batches)
            yield from (batches[number] for number in self.random.permutation(len(batches)))

    def _step(self, optimiser: torch.optim.Optimizer, loss: Tensor) -> None:
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(self.model.parameters(), 1.0)
        optimiser.step()


def apply[B](function: Callable[[B], Tensor], inputs: Inputs[B], rows: Rows, width: int) -> Matrix:
    """`function`'s answers, as rows × `width`. Batches run side by side, each on one thread."""

    def run(chosen: Rows) -> Matrix:
        with torch.inference_mode():
            return function(inputs.batch(chosen)).double().numpy(force=True)

    if not len(rows):
        return np.empty((0, width))
    order = np.lexsort((inputs.texts[rows], inputs.lengths[rows]))
    batches = _batches(rows[order], inputs.lengths, len(rows), ANSWER_TOKENS)
    with repeatable() as threads, ThreadPoolExecutor(threads) as pool:
        return np.concatenate(list(pool.map(run, batches)))[order.argsort()]


def _batches(rows: Rows, lengths: Rows, most_rows: int, most_tokens: int) -> list[Rows]:
    """`rows` cut into runs that, padded to their longest, hold at most `most_tokens`."""
    cuts, start, longest = [], 0, 0
    for end, length in enumerate(lengths[rows]):
        longest = max(longest, length)
        if end > start and (end - start == most_rows or (end - start + 1) * longest > most_tokens):
            cuts.append(end)
            start, longest = end, length
    return np.split(rows, cuts)


def _calibrated_error(logits: Tensor, answers: Tensor) -> float:
    """Cross-entropy at the best of a few temperatures. Calibration will mend overconfidence, so
    that alone is no reason to stop."""
    return min(float(cross_entropy(logits / heat, answers)) for heat in (1, 1.4, 2, 3))
