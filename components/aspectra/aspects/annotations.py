"""Sentences that a user has annotated, in the format that `aspectra analyze` writes."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import polars as pl
from pydantic import BaseModel, ValidationError

from aspectra.errors import InputError
from aspectra.text.tokenizer import Tokenizer

EXAMPLE = '{"text": "Fresh tuna", "opinions": [{"term": "tuna", "aspect": "food"}]}'
TERMS = pl.Schema(
    {
        "review": pl.UInt32(),
        "aspect": pl.String(),  # null where none was given
        "term_start": pl.UInt32(),
        "term_end": pl.UInt32(),
    }
)


class _Opinion(BaseModel):
    term: str | None = None
    term_start: int | None = None
    aspect: str | None = None

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Where the term stands: at `term_start` if it is there, or else wherever it does."""
        term = (self.term or "").strip()
        found = [m.span() for m in re.finditer(re.escape(term), text, re.IGNORECASE) if term]
        return [span for span in found if span[0] == self.term_start] or found


class _Sentence(BaseModel):
    text: str
    opinions: list[_Opinion]


@dataclass(frozen=True)
class Annotations:
    tokens: pl.DataFrame  # the token table, where a `review` is a line of the file
    terms: pl.DataFrame  # TERMS

    @classmethod
    def read(cls, path: Path | None, tokenizer: Tokenizer) -> Self:
        """No path gives no annotations. An opinion whose term is not in its text is left out."""
        sentences = _sentences(path) if path else []
        terms = [
            (review, opinion.aspect or None, *span)
            for review, sentence in enumerate(sentences)
            for opinion in sentence.opinions
            for span in opinion.spans(sentence.text)
        ]
        documents = pl.DataFrame({"text": [s.text for s in sentences]}, {"text": pl.String})
        tokens = tokenizer.tokenize(documents.with_row_index("review"))
        return cls(tokens, pl.DataFrame(terms, TERMS, orient="row"))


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
