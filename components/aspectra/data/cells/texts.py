"""A review's words, without what a web page or an export wrapped them in."""

import html

import polars as pl

ENTITY = r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,30});"
# Tags are known by name, because reviewers write <3, "<b grade" and <sigh>.
BLOCKS = "br|p|div|li|ul|ol|tr|td|th|table|tbody|h[1-6]|hr|blockquote|pre|html|body"
INLINE = "a|b|i|u|s|em|strong|span|font|img|small|big|sub|sup|code|mark|q|input|video|wbr"
ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=[^<>]*)?\s*/?>"""
BREAKS = rf"(?i)\s*(?:</?(?:{BLOCKS}){ATTRIBUTES}\s*)+"
# No site lets a <script> into its reviews' markup, so one that is there was typed, and stays.
CODE = r"<style\b[^<]*</style>|<!--[^<]*?-->"
TAGS = rf"(?i){CODE}|</?(?:{INLINE}){ATTRIBUTES}"
INVISIBLE = r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u{feff}\u{200b}]"


def without_markup(texts: pl.Series) -> pl.Series:
    for _ in range(2):  # exports often escape what was escaped already
        entities = texts.str.extract_all(ENTITY).explode(empty_as_null=False).drop_nulls().unique()
        if entities.is_empty():
            break
        texts = texts.str.replace_many({entity: html.unescape(entity) for entity in entities})
    return _where(texts, "<", pl.first().str.replace_all(TAGS, "").str.replace_all(BREAKS, "\n"))


def tidied(texts: pl.Series) -> pl.Series:
    """One spelling of accents, spaces and line ends, whichever system saved the file."""
    tidy = pl.first().str.normalize("NFC").str.replace_all(INVISIBLE, "")
    tidy = tidy.str.replace_many({"\r\n": "\n", "\r": "\n", "\xa0": " "}, leftmost=True)
    return _where(texts, r"[^\n -~]", tidy).str.strip_chars()


def _where(texts: pl.Series, pattern: str, change: pl.Expr) -> pl.Series:
    """Changes the texts that hold the pattern, and copies none of the others."""
    found = texts.str.contains(pattern)
    changed = texts.to_frame().select(pl.when(found).then(pl.first())).select(change).to_series()
    return changed.zip_with(found.fill_null(False), texts).alias(texts.name)
