import os
import subprocess
import sys

from aspectra.recommend.models import RECOMMENDERS

SCRIPT = """
import sys
from pathlib import Path

import polars as pl

from aspectra.data.scale import Scale
from aspectra.recommend.explain import Explainer
from aspectra.recommend.feedback import Feedback
from aspectra.recommend.models import RECOMMENDERS

assert not {"tensorly", "sklearn", "scipy.optimize"} & set(sys.modules), "a slow import"
reviews, opinions = (pl.read_parquet(Path(sys.argv[1], name)) for name in ["reviews", "opinions"])
feedback = Feedback.of(reviews, opinions, Scale(1, 5))
for name, chosen in CHOSEN.items():
    kind = RECOMMENDERS[name]
    model = kind.fit(feedback, kind.Settings(**chosen), seed=0)
    print(Explainer.fit(feedback).explain(model, model.recommend(reviews["user"], 2)).rows())
"""


def test_any_process_with_any_number_of_threads_gives_the_same_digits(town, fitted, tmp_path):
    town.feedback.reviews.write_parquet(tmp_path / "reviews")
    town.feedback.opinions.write_parquet(tmp_path / "opinions")
    chosen = {name: fitted(name).chosen for name in RECOMMENDERS}
    command = [sys.executable, "-c", f"CHOSEN = {chosen}{SCRIPT}", tmp_path]

    def answers(threads):
        names = ["POLARS_MAX_THREADS", "OPENBLAS_NUM_THREADS", "PYTHONHASHSEED"]
        return subprocess.check_output(command, env=os.environ | dict.fromkeys(names, threads))

    assert answers("1") == answers("4")
