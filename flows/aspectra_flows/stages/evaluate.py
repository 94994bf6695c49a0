"""Picks the winners on validation rows, and scores every model on test rows."""

from aspectra.evaluate.contest import Contest, Leaderboard
from aspectra.evaluate.held_out import HeldOut
from aspectra.evaluate.judging import HYBRID, judge_lists, judge_ratings
from aspectra.recommend.blend import HYBRIDS
from aspectra_flows.stages.job import BUILD, REPORTS, Job, save_json, why_skipped
from aspectra_flows.stages.recommenders import trained
from aspectra_flows.stages.tables import reviews, scale


def run(job: Job) -> str:
    contests = {} if why_skipped(BUILD / "blend") else _recommenders(job)
    if not why_skipped(BUILD / "label"):
        contests["sentiment"] = Contest.load(BUILD / "label/contest")
        contests["topics"] = Contest.load(BUILD / "topics/contest")
    leaderboard = Leaderboard(contests)

    leaderboard.save(job.out / "leaderboard")
    groups = {task: contest.by_reviews for task, contest in contests.items() if contest.by_reviews}
    save_json(leaderboard.metrics() | {"by_reviews": groups}, REPORTS / "metrics.json")
    save_json(leaderboard.headlines(), REPORTS / "headline.json")
    winners = ", ".join(f"{contest.winner} for {task}" for task, contest in contests.items())
    return winners or "no model could be trained"


def _recommenders(job: Job) -> dict[str, Contest]:
    models = trained(job.params)
    raters = {name: model for name, model in models.items() if model.predicts_ratings}
    rater, ranker = (HYBRIDS[task].load(BUILD / "blend" / task) for task in ("rating", "ranking"))
    parts = [HeldOut.of(reviews(), part, scale()) for part in ("validation", "test")]
    return {
        "rating": judge_ratings({HYBRID: rater} | raters, *parts),
        "ranking": judge_lists({HYBRID: ranker} | models, *parts),
    }
