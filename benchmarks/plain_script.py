"""What one would write without Aspectra: `python plain_script.py REVIEWS FOLDER`.

It reads tags and polarity, learns word vectors, topics, a sentiment classifier and two
recommenders with the libraries' defaults, and writes its answers for the test rows.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from gensim.corpora import Dictionary
from gensim.models import LdaModel, Word2Vec
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from surprise import SVD, Dataset, Reader
from textblob.en.taggers import PatternTagger
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer


def main(source: Path, out: Path) -> None:
    reviews = pd.read_parquet(source).fillna({"text": ""})
    tagger, vader = PatternTagger(), SentimentIntensityAnalyzer()
    tagged = [tagger.tag(text) for text in reviews.text]
    reviews["polarity"] = [vader.polarity_scores(text)["compound"] for text in reviews.text]
    reviews["words"] = [[word.lower() for word, _ in text] for text in tagged]
    reviews["nouns"] = [[word.lower() for word, tag in text if tag[0] == "N"] for text in tagged]
    reviews["label"] = pd.cut(
        reviews.rating, [0, 2, 3, 5], labels=["negative", "neutral", "positive"]
    )
    train, test = reviews[reviews.part == "train"], reviews[reviews.part == "test"]

    Word2Vec(train.words.tolist())
    dictionary = Dictionary(train.nouns)
    dictionary.filter_extremes()
    LdaModel([dictionary.doc2bow(nouns) for nouns in train.nouns], 50, dictionary)

    classifier = make_pipeline(TfidfVectorizer(ngram_range=(1, 2), min_df=2), LinearSVC())
    classifier.fit(train.text, train.label)
    svd = SVD(random_state=0).fit(
        Dataset.load_from_df(train[["user", "item", "rating"]], Reader()).build_full_trainset()
    )
    test[["user", "item", "label"]].assign(
        sentiment=classifier.predict(test.text),
        prediction=[svd.predict(*pair).est for pair in zip(test.user, test.item, strict=True)],
    ).to_parquet(out / "answers.parquet")
    ease(train, reviews[reviews.part != "test"]).to_parquet(out / "lists.parquet")


def ease(train: pd.DataFrame, seen: pd.DataFrame) -> pd.DataFrame:
    (rows, users), (columns, items) = train.user.factorize(), train.item.factorize()
    reviewed = csr_array((np.ones(len(train)), (rows, columns)))
    inverse = np.linalg.inv((reviewed.T @ reviewed).toarray() + 300 * np.eye(len(items)))
    scores = reviewed @ (np.eye(len(items)) - inverse / inverse.diagonal())
    seen = seen[seen.user.isin(users) & seen.item.isin(items)]
    scores[users.get_indexer(seen.user), items.get_indexer(seen.item)] = -np.inf
    best = np.argsort(-scores)[:, :10]
    ranks = np.tile(np.arange(1, 11), len(users))
    return pd.DataFrame({"user": users.repeat(10), "item": items[best.ravel()], "rank": ranks})


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
