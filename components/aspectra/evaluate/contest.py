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

    @property
    def standings(self) -> list[str]:
        """The models, best first. Where nothing tells them apart, in the order given."""
        sign = 1 if self.metric in LOWER_IS_BETTER else -1
        return sorted(
            self.validation, key=lambda name: sign * self.validation[name].get(self.metric, 0)
        )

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

    tasks: list[str] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    scores: Metrics = field(default_factory=dict)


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

    def entries(self) -> dict[str, Entry]:
        entries: dict[str, Entry] = {}
        for task, contest in self.contests.items():
            for model, scores in contest.validation.items():
                entry = entries.setdefault(model, Entry())
                entry.tasks.append(task)
                entry.settings |= contest.settings.get(model, {})
                entry.scores |= contest.test[model]
                entry.scores |= {f"validation_{name}": score for name, score in scores.items()}
        return entries
