"""What the API takes and gives, and how much of it."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from aspectra.data.table import MAX_TEXT_LENGTH

MAX_BODY_BYTES = 2**20
MAX_BATCH = 1000
MAX_K = 100

Id = Annotated[str, Field(min_length=1, max_length=1000)]
Text = Annotated[str, Field(max_length=MAX_TEXT_LENGTH)]
type Batch[T] = Annotated[list[T], Field(min_length=1, max_length=MAX_BATCH)]
Count = Annotated[int, Field(ge=1, le=MAX_K)]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)


class Pair(Request):
    user: Id
    item: Id


class Review(Pair):
    rating: float
    text: Text | None = None


class Passage(Request):
    """A text, and the term or aspect in it whose sentiment is wanted."""

    text: Text
    term: Id | None = None
    aspect: Id | None = None


class PredictRequest(Request):
    pairs: Batch[Pair]


class RecommendRequest(Request):
    """Give either `users`, or `reviews` by users whom the model has not seen."""

    users: Batch[Id] | None = None
    reviews: Batch[Review] | None = None
    k: Count = 10
    allowed: list[Id] | None = None
    excluded: list[Id] | None = None


class AnalyzeRequest(Request):
    texts: Batch[Text | Passage]


class Prediction(BaseModel):
    user: str
    item: str
    prediction: float


class Reason(BaseModel):
    reason: str
    value: float


class Recommendation(BaseModel):
    user: str
    item: str
    rank: int
    score: float
    why: str
    parts: list[Reason]


class Similar(BaseModel):
    item: str
    similar: str
    rank: int
    score: float
    why: str
    parts: list[Reason]


class ItemAspect(BaseModel):
    item: str
    aspect: str
    mentions: int
    praise: int
    fault: int
    score: float
    usual: float
    quote: str | None


class UserAspect(BaseModel):
    user: str
    aspect: str
    mentions: int
    concern: float
    requirement: float
    weight: float
    demanding: bool


class Opinion(BaseModel):
    """Offsets count Unicode code points."""

    term: str | None
    opinion: str | None
    aspect: str
    polarity: str
    score: float
    term_start: int | None
    term_end: int | None
    opinion_start: int | None
    opinion_end: int | None


class Sentence(BaseModel):
    start: int
    end: int
    sentiment: str
    confidence: float


class Analysis(BaseModel):
    sentiment: str
    confidence: float
    opinions: list[Opinion]
    sentences: list[Sentence]
    text: str | None


class Answer[T](BaseModel):
    version: str
    rows: list[T]


class Health(BaseModel):
    version: str
    queries: list[str]
    unanswered: dict[str, str]
    synthetic: bool
