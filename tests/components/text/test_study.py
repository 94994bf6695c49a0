import polars as pl

from aspectra.text.study import MAX_TOKENS, chosen


def test_a_huge_corpus_is_sampled_and_its_small_groups_are_kept_whole():
    review = pl.col("review")
    rows = pl.DataFrame({"review": range(10_000)}).with_columns(
        part=pl.when(review % 5 == 0).then(pl.lit("test")).otherwise(pl.lit("train")),
        label=pl.when(review < 50).then(pl.lit("good")),
        language=pl.when(review >= 9_900).then(pl.lit("ar")).otherwise(pl.lit("en")),
        tokens=MAX_TOKENS // 2_000,
    )
    kept = rows.join(chosen(rows, rows.select("review", "language", "tokens")), "review")

    assert (kept["label"].count(), len(kept.filter(language="ar"))) == (50, 100)
    common = kept.filter(pl.col("label").is_null(), language="en")
    assert 1_950 < len(common.filter(part="train")) < 2_050
    assert 450 < len(common.filter(part="test")) < 550
