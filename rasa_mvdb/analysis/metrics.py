"""The open-intent protocol's metrics, in which every untaught intent is the class "unknown"."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.metrics import f1_score, roc_auc_score

_UNKNOWN = -1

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
}


@dataclass(frozen=True)
class Outcome:
    gold: str
    answer: str | None
    """The intent that the message was answered with, or None if it was rejected."""
    score: float
    """Higher for a message that looks more unknown."""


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
    }


def rejection_by_label(outcomes: Sequence[Outcome]) -> dict[str, tuple[int, int]]:
    """How many messages of each label were rejected, and how many there are."""
    counts: dict[str, tuple[int, int]] = {}
    for outcome in outcomes:
        rejected, total = counts.get(outcome.gold, (0, 0))
        counts[outcome.gold] = rejected + (outcome.answer is None), total + 1
    return dict(sorted(counts.items()))


def _mean(values: np.ndarray) -> float | None:
    return float(values.mean()) if len(values) else None
