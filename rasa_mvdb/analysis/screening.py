"""What the safety net makes of a table of messages."""

from collections.abc import Sequence
from typing import Any

from rasa_mvdb.analysis.message_table import MessageRow
from rasa_mvdb.safety.labels import NONE
from rasa_mvdb.safety.net import Assessment, SafetyNet

TURN_BREAK = " || "
"""Parts the messages that one person sent in a row."""
THRESHOLDS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)

Json = dict[str, Any]


def assess_turns(net: SafetyNet, text: str) -> Assessment:
    *earlier, last = text.split(TURN_BREAK)
    return net.assess(last, earlier)


def described(assessment: Assessment) -> Json:
    return {
        "urgent": bool(assessment.categories),
        "category": assessment.category,
        "score": assessment.score,
        "by_phrase": assessment.by_phrase,
    }


def screen_rows(net: SafetyNet, rows: Sequence[MessageRow]) -> Json:
    results = [row._asdict() | described(assess_turns(net, row.text)) for row in rows]
    results.sort(key=lambda result: -(result["score"] or 0))
    emergencies = [result for result in results if result["label"] not in (None, NONE)]
    ordinary = [result for result in results if result["label"] == NONE]
    misses = [result for result in emergencies if not result["urgent"]]
    false_alarms = [result for result in ordinary if result["urgent"]]
    names = {r["label"] for r in emergencies} | {r["category"] for r in false_alarms}
    return {
        "emergencies": len(emergencies),
        "ordinary": len(ordinary),
        "categories": [
            {
                "category": name,
                "labelled": sum(result["label"] == name for result in emergencies),
                "missed": sum(result["label"] == name for result in misses),
                "false_alarms": sum(result["category"] == name for result in false_alarms),
            }
            for name in sorted(names)
        ],
        "misses": sorted(misses, key=lambda result: result["label"]),
        "false_alarms": sorted(false_alarms, key=lambda result: result["category"]),
        "curve": [
            {
                "urgent_threshold": threshold,
                "caught": _share_urgent(emergencies, threshold),
                "false_alarms": _share_urgent(ordinary, threshold),
            }
            for threshold in THRESHOLDS
        ],
        "messages": sorted(results, key=lambda result: result["line"]),
    }


def _share_urgent(results: Sequence[Json], threshold: float) -> float | None:
    urgent = [result["by_phrase"] or (result["score"] or 0) > threshold for result in results]
    return sum(urgent) / len(urgent) if urgent else None
