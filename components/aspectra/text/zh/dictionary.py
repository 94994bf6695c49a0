"""Tags from jieba's dictionary, and from the user's."""

from functools import cache

import polars as pl

from aspectra.text.wordlists import package_file

NEW_WORD_COUNT = 300  # the frequency that jieba is given for a word of ours that it lacks
JIEBA_TAGS = {
    "adjective": "a ad ag an z i",
    "verb": "v vd vg vi vq",
    "particle": "d df dg e y o u ud ug uj ul uv uz c f k h zg",
    "pronoun": "r rg rr rz",
    "preposition": "p",
    "number": "m mg mq q",
    "generic": "t tg s",
}


@cache
def tags() -> pl.DataFrame:
    """`word` and `tag`. A look-up is far faster than `jieba.posseg`, and suits both engines."""
    entries = pl.read_csv(
        package_file("jieba", "dict.txt"),
        has_header=False,
        separator=" ",
        quote_char=None,
        new_columns=["word", "count", "tag"],
        glob=False,
    )
    return _our_tags(entries)


def user_tags(dictionary: str) -> pl.DataFrame:
    """`word` and `tag`, from lines of a word, an optional count and an optional tag."""
    lines = pl.Series(dictionary.splitlines(), dtype=pl.String).str.strip_chars()
    fields = lines.str.extract_groups(r"^(?<word>.+?)(?: [0-9]+)?(?: (?<tag>[a-z]+))?$")
    return _our_tags(fields.struct.unnest().drop_nulls("word"))


def _our_tags(entries: pl.DataFrame) -> pl.DataFrame:
    ours = {theirs: tag for tag, group in JIEBA_TAGS.items() for theirs in group.split()}
    tag = pl.col("tag").replace_strict(ours, default="noun", return_dtype=pl.String)
    return entries.select("word", tag).unique("word", keep="last")
