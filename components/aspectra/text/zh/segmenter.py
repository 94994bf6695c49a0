"""Chinese words."""

import io
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import ClassVar, Self

import polars as pl

from aspectra.text.segmenter import Segmenter, TextSettings, locate, per_form, shape_tag
from aspectra.text.syntax import Syntax
from aspectra.text.wordlists import listed_words
from aspectra.text.zh import dictionary as dictionaries
from aspectra.text.zh.syntax import SYNTAX
from aspectra.text.zh.tagging import retag


@dataclass(frozen=True)
class Chinese(Segmenter):
    engine: str
    dictionary: str  # the user's own, in jieba's format

    syntax: ClassVar[Syntax] = SYNTAX

    @classmethod
    def fit(cls, documents: pl.DataFrame, settings: TextSettings, dictionary: str) -> Self:
        if dictionary.strip():
            return cls("jieba", simplify([dictionary.lstrip("\ufeff")])[0])
        return cls(settings.chinese_engine, "")

    @staticmethod
    def key(phrase: str) -> str:
        return simplify([phrase])[0].replace(" ", "")

    def words(self, documents: pl.DataFrame) -> pl.DataFrame:
        cut = _cutter(self.engine, self.dictionary)
        # Joined and split again, because polars is slow to take in many Python lists.
        texts = ["\0".join(cut(text)) for text in simplify(documents["text"].to_list())]
        forms = pl.Series(texts, dtype=pl.String).str.split("\0")
        pieces = locate(documents.select("review", form=forms))
        # A space ends a clause, as a comma does, but not between two Latin words.
        latin = pl.col("form").str.contains("^[a-z0-9]")
        in_latin = pl.all_horizontal(
            latin.shift(n, fill_value=False) & (pl.col("review").shift(n) == pl.col("review"))
            for n in (1, -1)
        )
        pieces = pieces.filter((pl.col("form") != ""), ~((pl.col("form") == " ") & in_latin))
        return retag(per_form(pieces, self._analyse))

    def _analyse(self, forms: pl.DataFrame) -> pl.DataFrame:
        own = dictionaries.user_tags(self.dictionary)
        whole = {*own["word"], *listed_words("zh")["word"]}
        parts = [[form] if form in whole else _unfuse(form) for form in forms["form"]]
        word, length = pl.col("word"), pl.col("word").str.len_chars()
        return (
            forms.with_columns(word=pl.Series(parts, dtype=pl.List(pl.String)))
            .explode("word")
            .with_columns(length=length, offset=length.cum_sum().over("form") - length, stem=word)
            .join(listed_words("zh"), on="word", how="left", maintain_order="left")
            .join(own, on="word", how="left", suffix="_own", maintain_order="left")
            .join(
                dictionaries.tags(), on="word", how="left", suffix="_usual", maintain_order="left"
            )
            .with_columns(
                tag=pl.coalesce("tag_own", "tag", shape_tag(word), "tag_usual", pl.lit("noun")),
                listed=pl.coalesce("tag_own", "tag").is_not_null(),
                value=pl.col("value").fill_null(0),
            )
        )


def simplify(texts: list[str]) -> list[str]:
    """Simplified, half-width and lower case. One character becomes one, so offsets still hold."""
    table = {ord(character): _simple(character) for character in set().union(*texts)}
    return [text.translate(table) for text in texts]


@cache
def _simple(character: str) -> str:
    if character != "\n" and (character.isspace() or character == "\0"):
        return " "
    simple = _to_simplified()(unicodedata.normalize("NFKC", character).lower())
    return simple if len(simple) == 1 else character


@cache
def _to_simplified() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert


@lru_cache(maxsize=4)
def _cutter(engine: str, dictionary: str) -> Callable[[str], list[str]]:
    """A private instance of the engine, which knows our words and the user's."""
    ours = [word for word in listed_words("zh")["word"] if len(word) > 1]
    if engine == "rjieba":
        import rjieba

        fast = rjieba.Jieba()
        for word in ours:
            if not fast.has_word(word):
                fast.add_word(word, dictionaries.NEW_WORD_COUNT, None)
        return lambda text: fast.cut(text, False)

    import jieba

    slow = jieba.Tokenizer()
    # `initialize` would share a cache file with every other user of the temporary folder.
    slow.FREQ, slow.total = slow.gen_pfdict(slow.get_dict_file())
    slow.initialized = True
    for word in ours:
        if not slow.FREQ.get(word):
            slow.add_word(word, dictionaries.NEW_WORD_COUNT)
    slow.load_userdict(io.StringIO(dictionary))
    return lambda text: slow.lcut(text, HMM=False)


def _unfuse(form: str) -> list[str]:
    """Part an opinion word from what jieba joined it to: 不好, 太贵, 价格合理."""
    fused = _fused().fullmatch(form)
    return [part for part in fused.groups() if part] if fused else [form]


@cache
def _fused() -> re.Pattern[str]:
    def one_of(*tags: str) -> str:
        return "|".join(listed_words("zh").filter(pl.col("tag").is_in(tags))["word"])

    opinion = f"{one_of('adjective', 'verb')}|(?<=很).+"
    subject = "[也都还又]|..(?=..$)"
    return re.compile(f"({subject})??({one_of('negator')})?({one_of('degree')})?({opinion})")
