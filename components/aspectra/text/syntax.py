"""How a language builds terms, and where it puts the term that an opinion is about."""

from dataclasses import dataclass
from typing import NamedTuple

# A sentence is read as a string with one letter a phrase. Tags with no letter are skipped.
LETTERS = {
    "term": "T",
    "opinion": "O",
    "opinion verb": "V",
    "opinion noun": "N",
    "copula": "c",
    "verb": "v",
    "auxiliary": "v",
    "pronoun": "r",
    "determiner": "d",
    "number": "d",
    "preposition": "p",
    "genitive": "g",
    "generic": "x",
    "conjunction": "&",
    "contrast": "b",
    "subordinator": "s",
    "condition": "i",
    "punctuation": ",",
}


class Link(NamedTuple):
    """A regular expression over those letters, where `@` is the opinion and `(T)` is its term.

    A `#` stands at each end of a sentence. A pattern with no `(T)` says that there is no term.
    """

    pattern: str
    strength: float  # how far the link can be trusted, 0 to 1


@dataclass(frozen=True)
class Syntax:
    negation_reach: int  # how many tokens on a negator can act
    head_first: bool  # adjectives and degree words follow what they modify: "room clean very"
    gradable: tuple[str, ...]  # the tags under which an opinion word can hide
    longest_term: int  # in tokens
    whole_compounds: bool  # "X's Y" is one term, and so are nouns that the corpus never joined
    links: tuple[Link, ...]  # the first that matches wins
