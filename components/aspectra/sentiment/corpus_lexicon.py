"""`corpus_lexicon`: the dictionary, grown with the words that lean one way in the labels."""

from dataclasses import dataclass
from typing import Self

from aspectra.sentiment.dictionary import DictionaryLexicon, face_value, lexicon_scores
from aspectra.sentiment.examples import Examples, HeldOut, Mask
from aspectra.sentiment.lexicon import Lexicon
from aspectra.sentiment.settings import ClassifierSettings
from aspectra.sentiment.softmax import Matrix
from aspectra.sentiment.task import Task


@dataclass(frozen=True)
class CorpusLexicon(DictionaryLexicon):
    @classmethod
    def learn(
        cls, task: Task, examples: Examples, settings: ClassifierSettings, seed: int
    ) -> tuple[Self, HeldOut]:
        def grow(known: Examples) -> Lexicon:
            return Lexicon.fit(known.reviews, known.tokens, task.polarity[known.answers])

        def score(rows: Mask) -> Matrix:
            unseen = examples.take(rows)
            return lexicon_scores(grow(examples.take(~rows)), unseen.reviews, unseen.tokens)

        held_out = examples.held_out(score, seed)
        return cls(task, examples.calibrate(held_out, face_value(task)), grow(examples)), held_out
