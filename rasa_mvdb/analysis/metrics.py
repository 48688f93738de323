"""The open-intent protocol's metrics, in which every untaught intent is the class "unknown"."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.metrics import f1_score, roc_auc_score

from rasa_mvdb.detector.judge import Verdict

_UNKNOWN = -1
_UNSCORED = 1e9
"""The score of a message rejected with no distance: past any that has one."""
_CONFIDENCE_BINS = 10

TITLES = {
    "accuracy": "Accuracy",
    "macro_f1": "Macro-F1",
    "f1_known": "F1, known intents",
    "f1_unknown": "F1, unknown",
    "auroc": "AUROC",
    "false_rejection": "Valid messages rejected",
    "unknown_rejected": "Unknown messages rejected",
    "valid_answers_right": "Answered valid messages with the right intent",
    "wrong_answers": "Answered messages answered wrongly",
    "closed_set_accuracy": "Closed-set accuracy",
    "calibration_error": "Expected calibration error",
}


@dataclass(frozen=True)
class Outcome:
    gold: str
    guess: str | None
    """The best-ranked intent, whether or not the message was answered with it."""
    confidence: float
    rejected: bool
    score: float
    """Higher for a message that looks more unknown."""

    @property
    def answer(self) -> str | None:
        return None if self.rejected else self.guess

    @property
    def was_measured(self) -> bool:
        return 0 < self.score < _UNSCORED


def outcome_of(gold: str, ranking: Sequence[tuple[str, float]], verdict: Verdict) -> Outcome:
    """`ranking` is of the taught intents, best first."""
    score = _UNSCORED if verdict.unknown else 0.0
    if verdict.distance is not None and verdict.radius:
        score = verdict.distance / verdict.radius
    guess, confidence = ranking[0] if ranking else (None, 0.0)
    return Outcome(gold, guess, confidence, verdict.unknown, score)


def open_intent_metrics(
    outcomes: Sequence[Outcome], known: Collection[str]
) -> dict[str, float | None]:
    """A metric is None when the messages lack a kind that it needs.

    F1 is averaged over the classes that occur as a label or as an answer.
    """
    numbers = {name: number for number, name in enumerate(sorted(known))}
    gold = np.array([numbers.get(outcome.gold, _UNKNOWN) for outcome in outcomes])
    answers = np.array([numbers.get(outcome.answer or "", _UNKNOWN) for outcome in outcomes])
    valid, answered, right = gold != _UNKNOWN, answers != _UNKNOWN, gold == answers
    classes = np.union1d(gold, answers)
    f1 = f1_score(gold, answers, labels=classes, average=None, zero_division=0)
    both_kinds = valid.any() and not valid.all()
    hits = np.array([outcome.guess == outcome.gold for outcome in outcomes])[valid]
    confidences = np.array([outcome.confidence for outcome in outcomes])[valid]
    return {
        "accuracy": _mean(right),
        "macro_f1": _mean(f1),
        "f1_known": _mean(f1[classes != _UNKNOWN]) if valid.any() else None,
        "f1_unknown": _mean(f1[classes == _UNKNOWN]) if not valid.all() else None,
        "auroc": float(roc_auc_score(~valid, [o.score for o in outcomes])) if both_kinds else None,
        "false_rejection": _mean(~answered[valid]),
        "unknown_rejected": _mean(~answered[~valid]),
        "valid_answers_right": _mean(right[valid & answered]),
        "wrong_answers": _mean(~right[answered]),
        "closed_set_accuracy": _mean(hits),
        "calibration_error": _calibration_error(confidences, hits) if valid.any() else None,
    }


def rejection_by_label(outcomes: Sequence[Outcome]) -> dict[str, tuple[int, int]]:
    """How many messages of each label were rejected, and how many there are."""
    counts: dict[str, tuple[int, int]] = {}
    for outcome in outcomes:
        rejected, total = counts.get(outcome.gold, (0, 0))
        counts[outcome.gold] = rejected + bool(outcome.rejected), total + 1
    return dict(sorted(counts.items()))


def _calibration_error(confidences: np.ndarray, hits: np.ndarray) -> float:
    """The gap between confidence and accuracy, averaged over bins (Guo et al., 2017)."""
    bins = np.minimum(confidences * _CONFIDENCE_BINS, _CONFIDENCE_BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, confidences - hits)).sum() / len(hits))


def _mean(values: np.ndarray) -> float | None:
    return float(values.mean()) if len(values) else None
