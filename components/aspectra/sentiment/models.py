"""The table of classifiers, and the `sentiment` block of `params.yaml` that goes with it."""

from typing import Self

from pydantic import model_validator

from aspectra.errors import suggest
from aspectra.sentiment.classifier import Classifier
from aspectra.sentiment.corpus_lexicon import CorpusLexicon
from aspectra.sentiment.deep.encoder import EncoderClassifier
from aspectra.sentiment.deep.extra import missing_extra
from aspectra.sentiment.deep.neural import NEURAL
from aspectra.sentiment.dictionary import DictionaryLexicon
from aspectra.sentiment.ensemble import Ensemble
from aspectra.sentiment.hybrid import LexiconHybrid
from aspectra.sentiment.naive_bayes import NaiveBayes
from aspectra.sentiment.settings import ClassifierSettings
from aspectra.sentiment.svm import Svm

CLASSIFIERS: dict[str, type[Classifier]] = {
    "lexicon": DictionaryLexicon,
    "svm": Svm,
    "corpus_lexicon": CorpusLexicon,
    "naive_bayes": NaiveBayes,
    "hybrid": LexiconHybrid,
    **NEURAL,
    "encoder": EncoderClassifier,
    "ensemble": Ensemble,
}


class SentimentSettings(ClassifierSettings):
    @model_validator(mode="after")
    def _check_names(self) -> Self:
        _check_list("models", self.models)
        _check_list("ensemble.members", self.ensemble.members)
        if "ensemble" in self.ensemble.members:
            raise ValueError("ensemble cannot be its own member. Remove it from ensemble.members.")
        for name in self.models:
            if CLASSIFIERS[name].needs_torch(self) and (problem := missing_extra(name)):
                raise ValueError(problem)
        return self


def _check_list(setting: str, names: list[str]) -> None:
    if not names:
        raise ValueError(f"{setting} names no classifier. Give it at least one.")
    for name in names:
        if name not in CLASSIFIERS:
            raise ValueError(f"{name} is not a classifier. {suggest(name, CLASSIFIERS)}")
        if names.count(name) > 1:
            raise ValueError(f"{setting} names {name} twice. Remove one.")
