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

    A `#` stands at each end of a sentence.
    """

    pattern: str
    strength: float  # how far the link can be trusted, 0 to 1
    letter: str = ""  # the only kind of opinion that it is for


@dataclass(frozen=True)
class Syntax:
    negation_reach: int  # how many tokens on a negator can act
    gradable: tuple[str, ...]  # the tags under which an opinion word can hide
    links: tuple[Link, ...]  # the first that matches wins
    slots: tuple[Link, ...]  # likewise for a term with no opinion, which is then the `@`
    loose: float = 0  # a weaker link holds only for an opinion word in our lists
    excess: tuple[str, ...] = ()  # degree words that make a fault of any quality
    head_first: bool = False  # adjectives and degree words follow their word: "room clean very"
    article: str = ""  # the prefix of a definite noun
    unspaced: bool = False  # words are cut by a dictionary, which leaves compounds in pieces
