"""Mends tags by their neighbours, above all so that a compound noun is whole.

The dictionary lacks most names of dishes and products, and cuts them into characters that it calls
verbs, adjectives or measure words: 泡 芙, 咖啡 冻. What a word is shows better in where it stands.
"""

import polars as pl

from aspectra.text.tokens import TAG, changes, nearby, tagged

AFTER_VERBS = ["了", "过", "着", "著", "得", "到", "上", "下", "在", "出来", "起来"]
BEFORE_PREDICATES = ["也", "都", "还", "就", "则", "又", "却", "倒", "本身", "一样", "依然", "其实"]
ALSO_ADJECTIVES = ["特别", "实在", "满", "够"]  # degree adverbs, unless they end their clause
HAVING = ["有", "没有", "没", "毫无", "没什么", "没啥"]
BEFORE_MEASURES = r"^[\pN一两几半]|^[这那每]$"

WORD = pl.col("word")
FREE = ~pl.col("listed")  # the tag is only the dictionary's
SINGLE = WORD.str.len_chars() == 1
CLOSES = tagged("punctuation", "genitive", at=1) | ~nearby(WORD.is_not_null(), 1)


def retag(words: pl.DataFrame) -> pl.DataFrame:
    """`listed` says whether a word's tag is from our lists or the user's."""
    return _nouns(_adjectives(words))


def _among(choices: list[str], at: int) -> pl.Expr:
    return nearby(WORD.is_in(choices), at)


def _set(words: pl.DataFrame, where: pl.Expr, tag: str, value: float = 0) -> pl.DataFrame:
    return words.with_columns(
        tag=pl.when(where).then(pl.lit(tag, TAG)).otherwise("tag"),
        value=pl.when(where).then(value).otherwise("value"),
    )


def _adjectives(words: pl.DataFrame) -> pl.DataFrame:
    graded = tagged("degree", at=-1) & tagged("number", "particle") & ~WORD.str.contains(r"\pN")
    had = _among(HAVING, -1) & tagged("noun", "number", "verb")
    had &= tagged("degree", at=-2) | tagged("negator", at=-1) & CLOSES  # 很有特色, 没有味道
    words = _set(words, WORD.is_in(ALSO_ADJECTIVES) & CLOSES | FREE & (graded | had), "adjective")
    passes_on = (WORD == "有") & tagged("degree", at=-1) & tagged("adjective", at=1)
    return _set(words, passes_on, "degree", 1)


def _nouns(words: pl.DataFrame) -> pl.DataFrame:
    unmodified = ~tagged("degree", "negator", at=-1)
    loose = FREE & unmodified & ~_among(AFTER_VERBS, 1)
    counted = nearby(WORD.str.contains(BEFORE_MEASURES), -1)
    piece = loose & SINGLE & WORD.str.contains(r"\p{Han}") & ~tagged("adjective") & ~counted
    words = words.with_columns(nominal=tagged("noun") | piece, verb=loose & tagged("verb"))
    nominal, verb = pl.col("nominal"), pl.col("verb")

    predicate = tagged("degree", "copula", at=1) | _among(BEFORE_PREDICATES, 1)
    subject = verb & (predicate | tagged("negator", "adjective", "conjunction", at=1))  # 炒饭很香
    opens = changes("review") | tagged("punctuation", "genitive", "conjunction", "contrast", at=-1)
    leads = verb & opens & nearby(nominal, 1) & ~nearby(CLOSES, 1)  # 叉烧 in 叉烧肉很香
    inner = SINGLE & tagged("adjective") & unmodified & ~tagged("adjective", at=-1)
    inner &= (
        nearby(nominal, 1) & ~nearby(CLOSES & SINGLE, 1)  # 小 in 小笼包
        | nearby(nominal, -1) & predicate  # 香 in 蛋香很浓
    )
    words = words.with_columns(subject=subject, nominal=nominal | subject | leads | inner)

    beside = nearby(nominal, -1) | nearby(nominal, 1)
    tail = nominal & FREE & SINGLE & tagged("adjective", at=-1) & ~beside  # 口 in 很腻口
    words = words.with_columns(tail=tail)
    words = _set(words, nominal & (beside | pl.col("subject")), "noun")
    how = _among(["的"], 1) & tagged("degree", "negator", "adjective", at=2)
    manner = _among(["得"], 1) | verb & how
    words = _set(words, FREE & SINGLE & manner, "verb")  # 炸得很脆, often spelt 炸的很脆
    return _set(words, pl.col("tail"), "adjective")
