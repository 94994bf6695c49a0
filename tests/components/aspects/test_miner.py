import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

from aspectra.aspects.extractor import Extractor
from aspectra.aspects.miner import Miner
from aspectra.aspects.opinions import OPINIONS

PIECES = [
    "the |soup |wine |is |not |very |too |good |cheap |and |but |if |$|, |. |\n|👍|İ",
    "牛肉|服務|的|很|不|太|好吃|贵|和|但是|，|。| |👍",
    "الطعام |خدمته |و|غير |لذيذ |جدا |غالي |لكن |، |. ",
]
texts = st.one_of(
    st.lists(st.sampled_from(pieces.split("|")), max_size=14).map("".join) for pieces in PIECES
)


@given(st.lists(texts, max_size=5))
def test_opinions_stand_at_their_offsets_in_reading_order(sampled, reviews):
    opinions = sampled.mine(*reviews)
    assert opinions.schema == OPINIONS
    places = opinions.select("review", pl.coalesce("opinion_start", "term_start")).rows()
    assert places == sorted(places)
    for row in opinions.iter_rows(named=True):
        assert -1 <= row["score"] <= 1
        assert row["term"] or row["opinion"]
        for part in filter(row.get, ("term", "opinion")):
            start, end = row[f"{part}_start"], row[f"{part}_end"]
            assert reviews[row["review"]][start:end] == row[part]
            assert row["sentence_start"] <= start < end <= row["sentence_end"]


@given(texts, texts)
def test_a_review_is_mined_the_same_in_any_company(sampled, other, text):
    together = sampled.mine(other, text, other).filter(review=1)
    assert_frame_equal(together.drop("review"), sampled.mine(text).drop("review"))


@pytest.mark.parametrize(
    "corpus", [[], ["!!!"], ["Очень вкусно"], ["Good", "很好", "ممتاز", "a", "1"]]
)
def test_learns_from_next_to_nothing(fit, corpus):
    taught = fit(corpus, [0.5] * len(corpus))
    assert taught.mine().schema == OPINIONS
    assert taught.read("The waiter was rude.", "aspect", "polarity") == [("service", "negative")]


def test_saved_models_answer_as_before(sampled, tmp_path):
    sampled.extractor.save(tmp_path / "extractor")
    sampled.miner.save(tmp_path / "miner")
    extractor, miner = Extractor.load(tmp_path / "extractor"), Miner.load(tmp_path / "miner")
    loaded = replace(sampled, extractor=extractor, miner=miner)
    assert_frame_equal(loaded.mine(*sampled.texts), sampled.mine(*sampled.texts))


def test_another_process_with_more_threads_saves_the_same_bytes(sampled, tmp_path):
    script = (
        "import sys, pathlib, conftest\n"
        "model = conftest.fit_sample()\n"
        "model.extractor.save(pathlib.Path(sys.argv[1], 'extractor'))\n"
        "model.miner.save(pathlib.Path(sys.argv[1], 'miner'))\n"
    )
    threads = dict.fromkeys(("POLARS_MAX_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "3")
    subprocess.run(
        [sys.executable, "-c", script, tmp_path / "there"],
        cwd=Path(__file__).parent,
        env=os.environ | threads,
        check=True,
    )
    sampled.extractor.save(tmp_path / "here/extractor")
    sampled.miner.save(tmp_path / "here/miner")
    here, there = (
        {path.relative_to(folder): path.read_bytes() for path in folder.glob("*/*")}
        for folder in (tmp_path / "here", tmp_path / "there")
    )
    assert here
    assert here == there


def test_a_query_imports_no_heavy_library():
    script = "import sys, aspectra.aspects.miner; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"gensim", "jieba", "numba", "scipy", "sklearn", "textblob"} & set(modules)
