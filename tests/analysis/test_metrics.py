import pytest

from rasa_mvdb.analysis.metrics import Outcome, open_intent_metrics, rejection_by_label

OUTCOMES = [
    Outcome("a", "a", 1.0, False, 0.1),
    Outcome("a", "a", 0.6, True, 1.5),
    Outcome("b", "a", 0.9, False, 0.3),
    Outcome("b", "b", 0.8, False, 0.2),
    Outcome("x", None, 0.0, True, 2.0),
    Outcome("y", "b", 0.7, False, 0.9),
]


def test_metrics_match_a_count_by_hand():
    assert open_intent_metrics(OUTCOMES, {"a", "b"}) == pytest.approx(
        {
            "accuracy": 3 / 6,
            "macro_f1": 0.5,
            "f1_known": 0.5,
            "f1_unknown": 0.5,
            "auroc": 7 / 8,
            "false_rejection": 1 / 4,
            "unknown_rejected": 1 / 2,
            "valid_answers_right": 2 / 3,
            "wrong_answers": 2 / 4,
            "closed_set_accuracy": 3 / 4,
            "calibration_error": (0.9 + 0.4 + 0.2) / 4,
        }
    )
    assert rejection_by_label(OUTCOMES) == {"a": (1, 2), "b": (0, 2), "x": (1, 1), "y": (0, 1)}


def test_a_metric_without_its_messages_is_none():
    metrics = open_intent_metrics(OUTCOMES[:4], {"a", "b"})
    assert [name for name, value in metrics.items() if value is None] == [
        "f1_unknown",
        "auroc",
        "unknown_rejected",
    ]
