"""Picks the winners on validation rows, and scores every model on test rows."""

from aspectra.evaluate.contest import Contest, Leaderboard
from aspectra.evaluate.held_out import HeldOut
from aspectra.recommend.models import RECOMMENDERS
from aspectra.recommend.recommender import Recommender
from aspectra_flows.stages.job import BUILD, REPORTS, Job, reviews, save_json, scale, why_skipped


def run(job: Job) -> str:
    contests = _recommenders(job.params["recommend"]["models"])
    if not why_skipped(BUILD / "label"):
        contests["sentiment"] = Contest.load(BUILD / "label/contest")
        contests["topics"] = Contest.load(BUILD / "topics/contest")
    leaderboard = Leaderboard(contests)

    leaderboard.save(job.out / "leaderboard")
    save_json(leaderboard.metrics(), REPORTS / "metrics.json")
    save_json(leaderboard.headlines(), REPORTS / "headline.json")
    winners = ", ".join(f"{contest.winner} for {task}" for task, contest in contests.items())
    return winners or "no model could be trained"


def _recommenders(names: list[str]) -> dict[str, Contest]:
    models = {
        name: RECOMMENDERS[name].load(BUILD / "train" / name / "model")
        for name in names
        if not why_skipped(BUILD / "train" / name)
    }
    raters: dict[str, Recommender] = {n: m for n, m in models.items() if m.predicts_ratings}
    validation, test = (HeldOut.of(reviews(), part, scale()) for part in ("validation", "test"))
    contests = {
        "rating": Contest(
            "rmse",
            {name: validation.score_ratings(model) for name, model in raters.items()},
            {name: test.score_ratings(model) for name, model in raters.items()},
            {name: model.chosen for name, model in raters.items()},
        ),
        "ranking": Contest(
            "ndcg_at_10",
            {name: validation.score_lists(model) for name, model in models.items()},
            {name: test.score_lists(model) for name, model in models.items()},
            {name: model.chosen for name, model in models.items()},
        ),
    }
    return {task: contest for task, contest in contests.items() if contest.validation}
