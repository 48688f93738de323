"""What to mend first, from an evaluation's mistakes."""

from collections import defaultdict
from typing import Any

_MOST_POINTS = 8
_REJECTED = "Questions of {label} are rejected. Add wordings like these to its examples."
_CONFUSED = (
    "Questions of {label} get the answer of {nearest_intent}. "
    "Add examples that tell the two apart, or merge them."
)
_UNTAUGHT = (
    "Untaught questions get the answer of {nearest_intent}. "
    "Teach them, add them to out_of_scope, or raise that intent's rate."
)


def what_to_mend(summary: dict[str, Any]) -> list[dict[str, Any]]:
    """Each point has its `advice` and the `messages` behind it. The largest come first."""
    points = defaultdict(list)
    for row in summary["wrong_rejections"]:
        points[_REJECTED.format(**row)].append(row["text"])
    for row in summary["wrong_answers"]:
        advice = _CONFUSED if summary["labels"][row["label"]]["known"] else _UNTAUGHT
        points[advice.format(**row)].append(row["text"])
    largest = sorted(points.items(), key=lambda point: -len(point[1]))[:_MOST_POINTS]
    return [{"advice": advice, "messages": messages} for advice, messages in largest]
