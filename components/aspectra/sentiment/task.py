"""What a classifier is asked to tell apart, whatever its method."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from aspectra.sentiment.classes import POLAR_CLASSES, neutral_class, polarities
from aspectra.sentiment.examples import Examples
from aspectra.sentiment.lexicon import DICTIONARY, Lexicon
from aspectra.sentiment.reading import among, untargeted
from aspectra.sentiment.softmax import Matrix
from aspectra.storage import Stored

MAX_TOKENS = 4_000_000  # to learn from; a larger corpus is sampled
OPINION_WORD = 0.4  # the learned polarity from which a word counts as an opinion


@dataclass(frozen=True)
class Task(Stored):
    classes: list[str]
    polarity: Matrix  # of each class, from −1 to 1
    targeted: bool  # whether the labels were about a term or an aspect
    # Ratings show no example of a text with no opinion, so its words must tell. None where the
    # user's own labels say what is neutral.
    opinion_words: Lexicon | None
    size: int  # the tokens of all labelled reviews, also where a fold or a sample has fewer

    @property
    def sated(self) -> bool:
        """Whether it has about as many tokens as it takes, so that more rows would add nothing."""
        return self.size > 0.9 * MAX_TOKENS

    @classmethod
    def of(
        cls, reviews: pl.DataFrame, tokens: pl.DataFrame, labels: pl.DataFrame, seed: int
    ) -> tuple[Self, Examples]:
        rows = reviews.join(labels.rename({"label": "answer"}), on="review", maintain_order="left")
        given = rows["label"].count() > 0
        names = set(rows["answer"])
        classes = sorted(names if given else names.union(POLAR_CLASSES))
        answers = rows["answer"].cast(pl.Enum(classes)).to_physical().to_numpy().astype(np.intp)
        targeted = given and rows["term"].count() + rows["aspect"].count() > 0
        rows = rows.drop("answer") if targeted else untargeted(rows.drop("answer"))
        examples = Examples(rows, among(tokens, rows), answers).at_most(MAX_TOKENS, seed)

        polarity = polarities(classes)
        if polarity is None:
            polarity = _leanings(examples, len(classes))
        words = None
        if not given:
            words = Lexicon.fit(examples.reviews, examples.tokens, polarity[examples.answers])
        size = int(tokens["review"].is_in(labels["review"].implode()).sum())
        return cls(classes, polarity, targeted, words, size), examples

    def neutralise(
        self, probabilities: Matrix, reviews: pl.DataFrame, tokens: pl.DataFrame
    ) -> Matrix:
        """`probabilities`, with each review that holds no opinion moved to the neutral class."""
        if (neutral := neutral_class(self.classes)) is None:
            return probabilities
        if self.opinion_words:
            # Most reviews hold a listed opinion word, and need no more reading.
            listed = tokens["review"].filter(tokens["prior"] != 0).unique()
            silent = ~reviews["review"].is_in(listed.implode()).to_numpy()
            rest = among(tokens, reviews.filter(silent))
            silent &= self.opinion_words.weigh(reviews, rest, OPINION_WORD).sum(axis=1) == 0
        else:
            silent = ~reviews["review"].is_in(tokens["review"].unique().implode()).to_numpy()
        return np.where(silent[:, None], np.eye(len(self.classes))[neutral], probabilities)


def _leanings(examples: Examples, classes: int) -> Matrix:
    """For classes whose names say nothing: how their reviews lean by the dictionary."""
    praise, blame = DICTIONARY.weigh(examples.reviews, examples.tokens).T
    sizes = np.bincount(examples.answers, minlength=classes)
    means = np.bincount(examples.answers, np.tanh(praise - blame), classes) / sizes.clip(1)
    if np.ptp(means) == 0:
        return np.zeros(classes)
    return np.asarray(np.interp(means, [means.min(), means.max()], [-1, 1]))
