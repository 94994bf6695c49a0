"""The base of the hybrids, which learn to combine the other recommenders with further signals."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import polars as pl

from aspectra.recommend.baseline import BIASES, Baseline
from aspectra.recommend.calibrated import Calibrated
from aspectra.recommend.feedback import Feedback
from aspectra.recommend.folds import Holdout, folds
from aspectra.recommend.history import History
from aspectra.recommend.models import RECOMMENDERS
from aspectra.recommend.part import Part
from aspectra.recommend.recommender import Recommender
from aspectra.recommend.signals.signal import Signal
from aspectra.settings import Section
from aspectra.threads import repeatably, side_by_side

# A model fitted without some reviews, the history that it did read, and those reviews.
Trial = tuple["Hybrid", History, pl.DataFrame]

SETTLED = 50_000  # reviews, beyond which a few more hardly move the weights


@dataclass(frozen=True)
class Hybrid(Recommender):
    """Its score is a weighted sum of its members' and its signals' parts.

    The weights are cross-fitted: everything is fitted again without a fold of the reviews, and
    judged on that fold. No validation row is spent on them.
    """

    class Settings(Section):
        members: dict[str, dict[str, Any]]  # each member's chosen settings
        holdout: Holdout

    signal_kinds: ClassVar[dict[str, type[Signal]]]
    # The most weight for a rating model's part, which may be all but 0 in a fold and not after.
    steepest: ClassVar[float]
    left_out: ClassVar[tuple[str, ...]] = ()  # models that cost it time and add nothing
    enough_reviews: ClassVar[int]  # to hold out; large data needs fewer folds

    baseline: Baseline
    members: dict[str, Recommender]
    signals: dict[str, Signal]
    weights: dict[str, float]

    @classmethod
    @abstractmethod
    def weigh(cls, trials: Iterator[Trial], seed: int) -> dict[str, float]:
        """The weight of each piece of evidence."""

    @classmethod
    def of(
        cls, models: dict[str, Recommender], feedback: Feedback, holdout: Holdout, seed: int
    ) -> Self:
        """The hybrid of these models, tuned and fitted on `feedback`, by name."""
        members = {
            name: model
            for name, model in models.items()
            if (model.predicts_ratings or not cls.predicts_ratings) and name not in cls.left_out
        }
        chosen = {name: model.chosen for name, model in members.items()}
        with repeatably():
            settings = cls.Settings(members=chosen, holdout=holdout)
            return cls.learn(feedback.history, settings, seed, members)

    @classmethod
    def learn(
        cls,
        history: History,
        settings: Settings,
        seed: int,
        fitted: dict[str, Recommender] | None = None,
    ) -> Self:
        """`fitted` has the members, if they were fitted on this history already."""
        trials = (
            (cls.assemble(rest, settings, seed), rest, held_out)
            for rest, held_out in folds(history, cls.enough_reviews, seed, settings.holdout)
        )
        weights = {name: weight for name, weight in cls.weigh(trials, seed).items() if weight}
        return cls.assemble(history, settings, seed, weights, fitted)

    def refit(self, feedback: Feedback, seed: int) -> Self:
        """Settled weights are kept where reviews are added, unless those are the latest ones."""
        settings, before = self.Settings(**self.chosen), len(self.history.reviews)
        if settings.holdout == "time" or not SETTLED <= before <= len(feedback.reviews):
            return super().refit(feedback, seed)
        with repeatably():
            return self.assemble(feedback.history, settings, seed, self.weights)

    @classmethod
    def assemble(
        cls,
        history: History,
        settings: Settings,
        seed: int,
        weights: dict[str, float] | None = None,
        fitted: dict[str, Recommender] | None = None,
    ) -> Self:
        """With the members and signals that these `weights` use, or else with all of them."""
        baseline = Baseline.fit(history.ratings, history.shape)
        annotated = baseline.annotate(history)

        def learn(name: str) -> Any:
            if name in cls.signal_kinds:
                return cls.signal_kinds[name].learn(annotated, seed)
            if fitted:
                return _as_member(fitted[name])
            kind = RECOMMENDERS[name]
            fit = kind.learn_raw if issubclass(kind, Calibrated) else kind.learn
            return _as_member(fit(history, kind.Settings(**settings.members[name]), seed))

        used = {name.partition(":")[0] for name in weights or ()}
        names = [n for n in (*settings.members, *cls.signal_kinds) if weights is None or n in used]
        learned = dict(zip(names, side_by_side(learn, names), strict=True))
        members = {name: learned[name] for name in names if name in settings.members}
        signals = {name: learned[name] for name in names if name in cls.signal_kinds}
        return cls(history, settings.model_dump(), baseline, members, signals, weights or {})

    def evidence(self, history: History) -> dict[str, Part]:
        """Every part that can be weighed, named "source: part"."""
        annotated = self.baseline.annotate(history)
        found = {
            f"{source}: {part.reason}": replace(part, limits=(0, self.steepest))
            if member.predicts_ratings
            else part
            for source, member in self.members.items()
            for part in member.parts(history)
            if part.reason not in BIASES and (part.ranks or self.predicts_ratings)
        }
        for source, signal in self.signals.items():
            parts = signal.for_ratings if self.predicts_ratings else signal.for_lists
            found |= {f"{source}: {name}": part for name, part in parts(annotated).items()}
        return found

    def weighted(self, history: History) -> list[Part]:
        evidence = self.evidence(history)
        return [evidence[name].times(weight) for name, weight in self.weights.items()]


def _as_member(model: Recommender) -> Recommender:
    """A member needs no slopes, since it is weighed, and no copy of the hybrid's history."""
    if isinstance(model, Calibrated):
        model = replace(model, slopes={})
    return replace(model, history=model.history.select(pl.Series(dtype=pl.String)))
