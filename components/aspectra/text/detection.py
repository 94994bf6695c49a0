"""Tells a review's language by its script, and English from its neighbours by common words."""

import polars as pl

from aspectra.text.wordlists import sections

OTHER = "other"
SAMPLE = 400  # characters that are looked at
LETTERS_PER_CHARACTER = 4  # a Chinese character says about as much as four letters
STRAY_SHARE = 0.08  # a larger share of a neighbouring language's letters is no accident


def detect(texts: pl.Series) -> pl.Series:
    """`en`, `zh`, `ar` or `other`. Text with no letters, such as emoji, counts as English."""
    sample = texts.str.head(SAMPLE).str.to_lowercase()
    count = sample.str.count_matches
    # Each word between spaces of its own, so that all can be sought at once as plain strings.
    spaced = " " + sample.str.replace_all(r"\P{Latin}+", "  ") + " "

    def common_words(heading: str) -> pl.Series:
        words = [f" {word} " for word in sections("detection.txt")[heading]]
        return spaced.str.extract_many(words).list.len()

    han, arabic = count(r"\p{Han}"), count(r"\p{Arabic}")
    latin = spaced.str.replace_all(" ", "", literal=True).str.len_chars()
    chinese = han * LETTERS_PER_CHARACTER
    rest = count(r"[\pL--\p{Han}--\p{Arabic}--\p{Latin}]")
    most = pl.select(pl.max_horizontal(chinese, 2 * arabic, latin, rest)).to_series()
    japanese = count(r"[\p{Hiragana}\p{Katakana}\p{Hangul}]") > 3 * STRAY_SHARE * han
    persian_or_urdu = count("[پژگکیٹڈڑںے]") > STRAY_SHARE * arabic
    accents = count(r"[\p{Latin}--a-zé]")
    not_english = common_words(OTHER) + accents / 2 > common_words("en") + 0.5
    return pl.select(
        pl.when(most == 0)
        .then(pl.lit("en"))
        .when((chinese == most) & ~japanese)
        .then(pl.lit("zh"))
        .when((2 * arabic == most) & ~persian_or_urdu)
        .then(pl.lit("ar"))
        .when((latin == most) & ~not_english)
        .then(pl.lit("en"))
        .otherwise(pl.lit(OTHER))
    ).to_series()
