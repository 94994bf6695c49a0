"""The pictures that are logged beside the runs."""

import polars as pl
from matplotlib.figure import Figure

from aspectra.evaluate.contest import Leaderboard
from aspectra.evaluate.labels import AXES, METRICS, TASKS, figure

WINNER, OTHER = "#177696", "#9aa5b1"


def leaderboard_plot(leaderboard: Leaderboard) -> Figure:
    """One panel a task, with each model's test score. The winner stands first."""
    contests = {task: c for task, c in leaderboard.contests.items() if c.headline is not None}
    plot = Figure((4 * max(len(contests), 1), 3.5), layout="constrained")
    for number, (task, contest) in enumerate(contests.items(), 1):
        panel = plot.add_subplot(1, len(contests), number)
        scores = [contest.test[model][contest.metric] for model in contest.standings]
        bars = panel.barh(contest.standings, scores, color=[WINNER] + [OTHER] * len(scores[1:]))
        panel.bar_label(bars, [figure(score) for score in scores], padding=3)
        panel.set_title(f"{TASKS[task]}: test {METRICS[contest.metric]}")
        panel.margins(x=0.25)
        panel.set_ylim(max(len(each.test) for each in contests.values()) - 0.5, -0.5)
        panel.spines[["top", "right"]].set_visible(False)
    return plot


def study_plot(study: str, rows: pl.DataFrame) -> Figure:
    """One panel a metric, with a line a model."""
    metrics = rows.partition_by("metric")
    plot = Figure((4.5 * len(metrics) + 2.5, 4), layout="constrained")
    for number, scores in enumerate(metrics, 1):
        panel = plot.add_subplot(1, len(metrics), number)
        for curve in scores.partition_by("model"):
            panel.plot(
                curve["x"], curve["value"], marker="o", markersize=4, label=curve["model"][0]
            )
        panel.set(xlabel=AXES[study], title=f"Test {METRICS[scores['metric'][0]]}")
        panel.spines[["top", "right"]].set_visible(False)
    plot.legend(*panel.get_legend_handles_labels(), loc="outside right upper", frameon=False)
    return plot
