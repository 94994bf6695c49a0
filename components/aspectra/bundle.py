"""Everything fitted, as one saved object that answers queries."""

from dataclasses import dataclass

import polars as pl

from aspectra.aspects.extractor import Extractor
from aspectra.aspects.miner import Miner
from aspectra.aspects.opinions import OPINIONS
from aspectra.data.queries import Rows, query_table
from aspectra.data.scale import Scale
from aspectra.data.settings import ColumnNames
from aspectra.data.table import documents, prose
from aspectra.errors import InputError
from aspectra.recommend import blend  # noqa: F401  (all their classes, for loading)
from aspectra.recommend.explain import Explainer
from aspectra.recommend.feedback import Feedback
from aspectra.recommend.recommender import Recommender
from aspectra.recommend.similar import Similarity
from aspectra.sentiment import models as classifiers  # noqa: F401  (their classes, for loading)
from aspectra.sentiment.classifier import Classifier
from aspectra.storage import Stored
from aspectra.text.tokenizer import Tokenizer

OPINION_FIELDS = (
    *("term", "opinion", "aspect", "polarity", "score"),
    *("term_start", "term_end", "opinion_start", "opinion_end"),
)
SENTENCE_FIELDS = ("start", "end", "sentiment", "confidence")


@dataclass(frozen=True)
class TextModels(Stored):
    tokenizer: Tokenizer
    extractor: Extractor
    miner: Miner
    classifier: Classifier

    def classify(self, reviews: pl.DataFrame) -> pl.DataFrame:
        return self.classifier.classify(reviews, self._tokens(reviews))

    def feedback(self, reviews: pl.DataFrame, scale: Scale) -> Feedback:
        tokens = self._tokens(reviews)
        valence = self.classifier.classify(reviews, tokens)["valence"]
        opinions = self._opinions(reviews, tokens)
        return Feedback.of(reviews.with_columns(valence), opinions, scale, [tokens])

    def analyze(self, reviews: pl.DataFrame) -> pl.DataFrame:
        tokens = self._tokens(reviews)
        opinions = self._opinions(reviews, tokens)
        sentences = self.classifier.classify_sentences(reviews, tokens)
        rows = self.classifier.classify(reviews, tokens).drop("valence")
        for name, table, fields in (
            ("opinions", opinions, OPINION_FIELDS),
            ("sentences", sentences, SENTENCE_FIELDS),
        ):
            lists = table.group_by("review").agg(pl.struct(fields).alias(name))
            rows = rows.join(lists, on="review", how="left", maintain_order="left")
        empty = pl.col("opinions", "sentences").fill_null([])
        return rows.drop("review").with_columns(empty, reviews.select(text=prose()).to_series())

    def _tokens(self, reviews: pl.DataFrame) -> pl.DataFrame:
        return self.tokenizer.tokenize(documents(reviews))

    def _opinions(self, reviews: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
        pairs = self.extractor.pairs(tokens)
        return self.miner.opinions(documents(reviews), tokens, pairs)


@dataclass(frozen=True)
class Recommenders(Stored):
    scale: Scale
    ranker: Recommender
    rater: Recommender
    explainer: Explainer
    similarity: Similarity


@dataclass(frozen=True)
class Bundle(Stored):
    """A query takes a polars or pandas table, a dict of columns, or a list of rows."""

    columns: ColumnNames
    text: TextModels | None
    recommenders: Recommenders | None
    unanswered: dict[str, str]  # the queries that the data did not allow, and why
    synthetic: bool  # it was trained on the sample

    @property
    def queries(self) -> list[str]:
        return [name for name in ("predict", "recommend", "analyze") if name not in self.unanswered]

    @property
    def users(self) -> pl.Series:
        """Those whose reviews the recommenders know."""
        if not self.recommenders:
            return pl.Series("user", [], pl.String)
        return self.recommenders.ranker.history.users["user"]

    def predict(self, pairs: Rows) -> pl.DataFrame:
        """`user`, `item` and `prediction`, the rating expected, for each row of `pairs`."""
        rater = self._recommenders("predict").rater
        return rater.predict(
            query_table(pairs, self.columns, "user", "item").select("user", "item")
        )

    def recommend(
        self,
        users: Rows | None = None,
        k: int = 10,
        reviews: Rows | None = None,
        allowed: Rows | None = None,
        excluded: Rows | None = None,
    ) -> pl.DataFrame:
        """`user`, `item`, `rank`, `score`, `why` and its `parts`: `k` items for each user.

        Give either `users`, or `reviews` by users whom the model has not seen. The items come
        from `allowed` if it is given, and never from `excluded`.
        """
        models = self._recommenders("recommend", k)
        if users is not None and reviews is None:
            table, newcomers = query_table(users, self.columns, "user"), None
        elif reviews is not None and users is None:
            table = query_table(reviews, self.columns, "user", "item", "rating")
            newcomers = self._feedback(table, models.scale)
        else:
            raise InputError("Give either users or reviews.")
        scores = models.ranker.scores(table["user"], newcomers)
        lists = scores.lists(
            k,
            allowed=None if allowed is None else self._ids(allowed, "item"),
            excluded=None if excluded is None else self._ids(excluded, "item"),
        )
        return models.explainer.explain(scores, lists)

    def similar(self, items: Rows, k: int = 10) -> pl.DataFrame:
        """`item`, `similar`, `rank`, `score`, `why` and `parts`: the `k` most like each item."""
        return self._recommenders("recommend", k).similarity.similar(self._ids(items, "item"), k)

    def item_profiles(self, items: Rows) -> pl.DataFrame:
        """How each item does on each aspect, beside what is `usual`, with a `quote`."""
        return self._recommenders("recommend").explainer.profiles.of_items(self._ids(items, "item"))

    def user_profiles(self, users: Rows) -> pl.DataFrame:
        """Each user's `concern` for each aspect, and their `requirement` of it."""
        return self._recommenders("recommend").explainer.profiles.of_users(self._ids(users, "user"))

    def analyze(self, texts: Rows) -> pl.DataFrame:
        """`sentiment`, `confidence`, `opinions`, `sentences`, and the `text` as it was read."""
        if not self.text:
            raise self._cannot("analyze")
        return self.text.analyze(query_table(texts, self.columns, "text"))

    def _recommenders(self, query: str, k: int = 1) -> Recommenders:
        if not self.recommenders:
            raise self._cannot(query)
        if k < 1:
            raise InputError(f"k is {k}, but a list has at least 1 item.")
        return self.recommenders

    def _ids(self, rows: Rows, field: str) -> pl.Series:
        return query_table(rows, self.columns, field)[field]

    def _feedback(self, reviews: pl.DataFrame, scale: Scale) -> Feedback:
        if self.text:
            return self.text.feedback(reviews, scale)
        unread = reviews.with_columns(valence=pl.lit(None, pl.Float64))
        return Feedback.of(unread, OPINIONS.to_frame(), scale)

    def _cannot(self, query: str) -> InputError:
        return InputError(f"This model cannot {query}. {self.unanswered[query]}")
