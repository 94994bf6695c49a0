"""The promotion rule: when a new version becomes the champion."""

from collections.abc import Sequence
from dataclasses import dataclass

from aspectra.evaluate.comparison import MIN_ROWS, Comparison


@dataclass(frozen=True)
class Evidence:
    trial: bool  # the run had overrides
    failure: str | None  # why the version did not load and answer in a fresh process
    champion: str | None  # the champion's version
    lost_queries: Sequence[str] = ()  # those that only the champion answers
    comparisons: Sequence[Comparison] = ()
    pinned: bool = False  # a person has pinned the champion


@dataclass(frozen=True)
class Verdict:
    promoted: bool
    reason: str
    comparisons: Sequence[Comparison] = ()


def decide(evidence: Evidence) -> Verdict:
    if objection := _objection(evidence):
        return Verdict(False, objection, evidence.comparisons)
    if evidence.champion is None:
        reason = "it loads and answers, and there was no champion"
    elif any(comparison.rows >= MIN_ROWS for comparison in evidence.comparisons):
        reason = f"it is no worse than version {evidence.champion} beyond noise"
    else:
        reason = f"it loads and answers, and under {MIN_ROWS} rows compare it with the champion"
    return Verdict(True, reason, evidence.comparisons)


def _objection(evidence: Evidence) -> str | None:
    if evidence.failure:
        return f"it does not load and answer in a fresh process ({evidence.failure})"
    if evidence.lost_queries:
        lost = " or ".join(evidence.lost_queries)
        return f"it cannot {lost}, as version {evidence.champion} can"
    if worse := [comparison.metric for comparison in evidence.comparisons if comparison.worse]:
        return f"it is worse than version {evidence.champion} on {' and '.join(worse)}"
    if evidence.trial:
        return "it is a trial, which only `aspectra promote` promotes"
    if evidence.pinned:
        return f"version {evidence.champion} is pinned until `aspectra unpin`"
    return None
