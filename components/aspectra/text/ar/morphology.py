"""Normalisation, clitics and stems, decided by what the corpus shows of each word."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

ARTICLE = "ال"
LETTERS = str.maketrans("أإآٱىةیکؤئ", "اااايهيكوي")
SILENT = re.compile("[\u064b-\u0652\u0670\u0640]")  # vowel marks, and the stretching stroke
STRETCHED = re.compile(r"(.)\1{2,}")
PROCLITICS = {"و": "conjunction", "ف": "conjunction", "ب": "preposition", "ل": "preposition"}
ENCLITICS = ("هما", "ها", "هم", "كم", "نا", "ه", "ي", "ك")
ENDINGS = ("تين", "تان", "ات", "ون", "ين", "ان", "ه", "ا")
MIN_STEM = 3


class Part(NamedTuple):
    """A word or a clitic, and the letters that it takes up in the normalised form."""

    word: str
    letters: int
    tag: str | None = None


def normalise(form: str) -> str:
    """One spelling for each letter, with no vowel marks and no stretching."""
    return STRETCHED.sub(r"\1", SILENT.sub("", form.lower()).translate(LETTERS)) or form


def stem(word: str) -> str:
    """The word less its article and its ending for gender, number or case."""
    word = word.removeprefix(ARTICLE) if len(word) > 3 else word
    ending = next((e for e in ENDINGS if word.endswith(e) and len(word) - len(e) >= MIN_STEM), "")
    return word.removesuffix(ending)


@dataclass(frozen=True)
class Morphology:
    """The article never stands before a clitic or with a possessive, so a word that the corpus
    shows with the article is whole: وجبة keeps its و because of الوجبة."""

    counts: Mapping[str, int]  # of the corpus's normalised forms
    listed: Mapping[str, str]  # our words' tags
    opinion_stems: Mapping[str, str]  # our opinion words' tags, by stem

    def split(self, form: str) -> list[Part]:
        word = normalise(form)
        parts = []
        for clitics in ("وف", "بل"):
            if negator := self._negator(word):
                parts.append(Part(negator, len(negator), "negator"))
                word = word.removeprefix(negator)
                break
            if word[0] in clitics and (host := self._host(word)):
                parts.append(Part(word[0], 1, PROCLITICS[word[0]]))
                if word.startswith("لل"):  # ل and ال are written لل
                    return [*parts, Part(host, len(word) - 1)]
                word = host
        plural = word[:-1] + "ين"  # which loses its ن to an owner
        if word.endswith(("ي", "و")) and word not in self.listed and self._with_article(plural) > 1:
            return [*parts, Part(plural, len(word))]
        if not form.endswith("ة") and not self._whole(word):
            for enclitic in ENCLITICS:
                if word.endswith(enclitic) and (noun := self._possessed(word[: -len(enclitic)])):
                    possessive = Part(enclitic, len(enclitic), "pronoun")
                    return [*parts, Part(noun, len(word) - len(enclitic)), possessive]
        return [*parts, Part(word, len(word))]

    def tag(self, word: str) -> str:
        """The tag of a word that is not listed. Adjectives pass for nouns until learned."""
        if tag := self.opinion_stems.get(stem(word)):
            return tag
        if word.startswith(ARTICLE) or self._with_article(word):
            return "noun"
        if re.fullmatch("ما.{2,}ش", word):  # dialects wrap a verb in its negation: ماكانش
            return "negator"
        verbal = re.fullmatch("(س?[يتن]|سا).{2,}[^ه]|.{3,}(ت|وا|نا)", word)
        return "verb" if verbal and not word.endswith("ات") else "noun"

    def _with_article(self, word: str) -> int:
        return self.counts.get(ARTICLE + word, 0)

    def _whole(self, word: str) -> bool:
        known = word in self.listed or stem(word) in self.opinion_stems
        return known or word.startswith(ARTICLE) or self._with_article(word) > 1

    def _negator(self, word: str) -> str | None:
        """The negator that is typed with no space before an opinion word or a verb: لايستحق."""
        fused = re.fullmatch("(لا|ما|غير|مش)(.{3,})", word)
        if not fused or self._whole(word):
            return None
        negator, rest = fused.groups()
        verb = rest[0] in "يتن" and rest in self.counts and self.tag(rest) == "verb"
        return negator if verb or negator == "غير" or stem(rest) in self.opinion_stems else None

    def _host(self, word: str) -> str | None:
        """What is left without the first letter, if that letter is a clitic."""
        rest = word[1:]
        if len(rest) < 2 or self._whole(word):
            return None
        if word.startswith("لل"):
            return ARTICLE + word[2:]
        if rest in self.listed or (len(rest) > 2 and self._whole(rest)):
            return rest
        if word[0] == "و":  # by far the most common clitic, so it needs less evidence
            return rest if len(rest) > 3 or rest in self.counts else None
        common = self.counts.get(rest, 0) > self.counts.get(word, 1)
        return rest if len(rest) > 2 and common else None

    def _possessed(self, base: str) -> str | None:
        """The noun that `base` is before a possessive, where ة is written ت."""
        if len(base) < MIN_STEM:
            return None
        spellings = (base, base[:-1] + "ه") if base.endswith("ت") else (base,)
        return next((noun for noun in spellings if self._with_article(noun) > 1), None)
