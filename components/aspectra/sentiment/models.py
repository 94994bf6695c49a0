"""The table of classifiers, and the `sentiment` block of `params.yaml` that goes with it."""

from pydantic import field_validator

from aspectra.errors import suggest
from aspectra.sentiment.classifier import Classifier
from aspectra.sentiment.corpus_lexicon import CorpusLexicon
from aspectra.sentiment.dictionary import DictionaryLexicon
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
}


class SentimentSettings(ClassifierSettings):
    @field_validator("models")
    @classmethod
    def _check_models(cls, names: list[str]) -> list[str]:
        if not names:
            raise ValueError("It names no classifier. Give at least one.")
        for name in names:
            if name not in CLASSIFIERS:
                raise ValueError(f"{name} is not a classifier. {suggest(name, CLASSIFIERS)}")
            if names.count(name) > 1:
                raise ValueError(f"{name} is named twice. Remove one.")
        return names
