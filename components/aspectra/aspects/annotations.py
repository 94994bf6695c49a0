"""Sentences that a user has annotated, in the format that `aspectra analyze` writes."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

import polars as pl
from pydantic import BaseModel, ValidationError

from aspectra.errors import InputError
from aspectra.text.tokenizer import Tokenizer

EXAMPLE = '{"text": "Fresh tuna", "opinions": [{"term": "tuna", "aspect": "food"}]}'
LABELS = pl.Schema(
    {
        "review": pl.UInt32(),
        "aspect": pl.String(),
        "polarity": pl.String(),
        "term_start": pl.UInt32(),  # null for an implicit aspect
        "term_end": pl.UInt32(),
    }
)


class _Opinion(BaseModel):
    term: str | None = None
    term_start: int | None = None
    aspect: str | None = None
    polarity: Literal["positive", "neutral", "negative"] | None = None

    def span(self, text: str) -> tuple[int, int] | None:
        """Where the term stands: at `term_start` if it is there, or else where it first does."""
        term = (self.term or "").strip()
        if self.term_start is not None and text.startswith(term, max(self.term_start, 0)):
            start = max(self.term_start, 0)
        else:
            start = text.find(term)
        return (start, start + len(term)) if term and start >= 0 else None


class _Sentence(BaseModel):
    text: str
    opinions: list[_Opinion]


@dataclass(frozen=True)
class Annotations:
    tokens: pl.DataFrame  # the token table, where a `review` is a line of the file
    labels: pl.DataFrame  # LABELS: one row an opinion

    @classmethod
    def read(cls, path: Path | None, tokenizer: Tokenizer) -> Self:
        """No path gives no annotations. An opinion whose term is not in its text is left out."""
        sentences = _sentences(path) if path else []
        labels = [
            (review, opinion.aspect, opinion.polarity, *(span or (None, None)))
            for review, sentence in enumerate(sentences)
            for opinion in sentence.opinions
            if (span := opinion.span(sentence.text)) or not opinion.term
        ]
        documents = pl.DataFrame({"text": [s.text for s in sentences]}, {"text": pl.String})
        tokens = tokenizer.tokenize(documents.with_row_index("review"))
        return cls(tokens, pl.DataFrame(labels, LABELS, orient="row"))


def _sentences(path: Path) -> list[_Sentence]:
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(
            f"Cannot read the annotations in {path}: {error}. "
            "Point aspects.annotations at a UTF-8 file of JSON lines."
        ) from error
    sentences = []
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip():
                sentences.append(_Sentence.model_validate_json(line))
        except ValidationError as error:
            problem = error.errors()[0]
            field = ".".join(map(str, problem["loc"])) or "the line"
            raise InputError(
                f"{path}, line {number}, {field}: {problem['msg']}. Write each line like {EXAMPLE}"
            ) from error
    if not any(sentence.opinions for sentence in sentences):
        raise InputError(f"{path} annotates no opinion. Write each line like {EXAMPLE}")
    return sentences
