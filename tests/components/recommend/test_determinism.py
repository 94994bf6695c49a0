import os
import subprocess
import sys

import polars as pl

from aspectra.recommend.blend import HYBRIDS
from aspectra.recommend.explain import Explainer
from aspectra.recommend.models import RECOMMENDERS

SCRIPT = """
import sys
from pathlib import Path

import polars as pl

from aspectra.data.scale import Scale
from aspectra.recommend.blend import HYBRIDS
from aspectra.recommend.explain import Explainer
from aspectra.recommend.feedback import Feedback
from aspectra.recommend.models import RECOMMENDERS

assert not {"numba", "tensorly", "sklearn", "scipy.optimize"} & set(sys.modules), "a slow import"
reviews, opinions, tokens = (pl.read_parquet(Path(sys.argv[1], name)) for name in "abc")
feedback = Feedback.of(reviews, opinions, Scale(1, 5), [tokens])
explainer = Explainer.fit(feedback)
for name, chosen in CHOSEN.items():
    kind = (RECOMMENDERS | HYBRIDS)[name]
    model = kind.fit(feedback, kind.Settings(**chosen), seed=0)
    print(ascii(explainer.explain(scores := model.scores(reviews["user"]), scores.lists(2)).rows()))
"""


def test_any_process_with_any_number_of_threads_gives_the_same_digits(town, fitted, tmp_path):
    town.feedback.reviews.write_parquet(tmp_path / "a")
    town.feedback.opinions.write_parquet(tmp_path / "b")
    town.feedback.words.with_columns(stop=False).write_parquet(tmp_path / "c")
    chosen = {name: fitted(name).chosen for name in RECOMMENDERS | HYBRIDS}
    command = [sys.executable, "-c", f"CHOSEN = {chosen}{SCRIPT}", tmp_path]
    threads = "1" if pl.thread_pool_size() > 1 else "4"
    names = ["POLARS_MAX_THREADS", "OPENBLAS_NUM_THREADS", "PYTHONHASHSEED"]

    there = subprocess.check_output(command, env=os.environ | dict.fromkeys(names, threads))

    explainer, users = Explainer.fit(town.feedback), town.feedback.reviews["user"]
    here = [
        explainer.explain(scores := fitted(name).scores(users), scores.lists(2)) for name in chosen
    ]
    assert there.decode().splitlines() == [ascii(lists.rows()) for lists in here]
