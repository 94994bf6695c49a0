"""Reviews as runs of word numbers, which is how the kernels read them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Floats = NDArray[np.float32]
Integers = NDArray[np.int32]


@dataclass(frozen=True)
class Corpus:
    words: Integers  # each token's row in the vocabulary, review after review
    lengths: Integers  # tokens in each review
    vocabulary_size: int

    @property
    def reviews(self) -> Integers:
        """Each token's review, counted from zero."""
        return np.repeat(np.arange(len(self.lengths), dtype=np.int32), self.lengths)

    @property
    def bounds(self) -> NDArray[np.int64]:
        """Review d holds the tokens from `bounds[d]` up to `bounds[d + 1]`."""
        return np.concatenate([[0], np.cumsum(self.lengths, dtype=np.int64)])

    def counts(self) -> "csr_array":
        """How often each review holds each word, as reviews × vocabulary."""
        from scipy.sparse import csr_array

        cells = np.ones(len(self.words), np.float32), (self.reviews, self.words)
        return csr_array(cells, shape=(len(self.lengths), self.vocabulary_size))

    def halves(self) -> tuple["Corpus", "Corpus"]:
        """Every review's first, third, fifth ... word, and its other words."""
        odd = (np.arange(len(self.words)) - self.bounds[self.reviews]) % 2 == 1
        return (
            Corpus(self.words[~odd], self.lengths - self.lengths // 2, self.vocabulary_size),
            Corpus(self.words[odd], self.lengths // 2, self.vocabulary_size),
        )
