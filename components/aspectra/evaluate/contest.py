"""Models compared on one task."""

from dataclasses import dataclass, field
from typing import Any

from aspectra.evaluate.metrics import Metrics
from aspectra.storage import Stored

LOWER_IS_BETTER = ("rmse", "perplexity")


@dataclass(frozen=True)
class Contest(Stored):
    """Validation rows choose the winner. Test rows only report."""

    metric: str
    validation: dict[str, Metrics]
    test: dict[str, Metrics]
    settings: dict[str, dict[str, Any]] = field(default_factory=dict)  # what tuning chose
    favourite: str | None = None  # stands first whatever its score
    curves: dict[str, dict[str, list[float]]] = field(default_factory=dict)  # on test rows
    by_reviews: list[dict[str, Any]] = field(default_factory=list)  # the winner's test score

    @property
    def standings(self) -> list[str]:
        """The models, best first. Where nothing tells them apart, in the order given."""
        sign = 1 if self.metric in LOWER_IS_BETTER else -1
        scores = {name: sign * found.get(self.metric, 0) for name, found in self.validation.items()}
        return sorted(scores, key=lambda name: (name != self.favourite, scores[name]))

    @property
    def winner(self) -> str:
        return self.standings[0]

    @property
    def headline(self) -> float | None:
        """The winner's test score."""
        return self.test[self.winner].get(self.metric)


@dataclass
class Entry:
    """One model's results in all the contests that it entered."""

    model: str
    tasks: list[str] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    scores: Metrics = field(default_factory=dict)
    curves: dict[str, list[float]] = field(default_factory=dict)


@dataclass(frozen=True)
class Leaderboard(Stored):
    """The contests that the data allowed, of: rating, ranking, sentiment and topics."""

    contests: dict[str, Contest]

    def metrics(self) -> dict[str, dict[str, Metrics]]:
        """Every model's test scores, by task."""
        scored = {
            task: {name: scores for name, scores in contest.test.items() if scores}
            for task, contest in self.contests.items()
        }
        return {task: scored.get(task, {}) for task in ("rating", "ranking", "sentiment", "topics")}

    def headlines(self) -> Metrics:
        scores = {contest.metric: contest.headline for contest in self.contests.values()}
        return {metric: score for metric, score in scores.items() if score is not None}

    def entries(self) -> list[Entry]:
        """A recommender that both rates and ranks is one entry. A classifier is always its own."""
        entries: dict[tuple[str, str], Entry] = {}
        for task, contest in self.contests.items():
            family = "recommender" if task in ("rating", "ranking") else task
            for model, scores in contest.validation.items():
                entry = entries.setdefault((family, model), Entry(model))
                entry.tasks.append(task)
                entry.settings |= contest.settings.get(model, {})
                entry.curves |= contest.curves.get(model, {})
                entry.scores |= contest.test[model]
                entry.scores |= {f"validation_{name}": score for name, score in scores.items()}
        return list(entries.values())
