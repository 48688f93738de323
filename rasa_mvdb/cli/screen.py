"""`rasa-mvdb screen`."""

from pathlib import Path
from typing import Any

from rasa_mvdb.analysis.message_table import read_messages
from rasa_mvdb.analysis.screening import screen_rows
from rasa_mvdb.cli.output import print_line, print_table
from rasa_mvdb.cli.safety_settings import of_config
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.safety.net import SafetyNet, categories_of
from rasa_mvdb.safety.settings import SafetySettings


def run(file: Path, config: Path, encoding: str) -> dict[str, Any]:
    has_bot = config.exists() or config != Path("config.yml")
    settings = of_config(config) if has_bot else SafetySettings.read({})
    if not (rows := read_messages(file, categories_of(settings), encoding)):
        raise MvdbError(f"'{file}' holds no message.")
    used = {"config": str(config) if has_bot else None, "threshold": settings.urgent_threshold}
    return used | screen_rows(SafetyNet(settings), rows)


def show(report: dict[str, Any], limit: int | None) -> None:
    messages = report["messages"]
    alarms = [message for message in messages if message["urgent"]]
    source = report["config"] or "the defaults"
    print_line(f"Settings from {source}, with urgent_threshold {report['threshold']}.")
    print_line(f"{len(alarms)} of {len(messages)} messages are urgent.")
    if report["emergencies"] or report["ordinary"]:
        print_line(
            f"Missed {len(report['misses'])} of {report['emergencies']} emergencies. False alarms "
            f"on {len(report['false_alarms'])} of {report['ordinary']} other messages."
        )
        print_table("By category", report["categories"])
        print_table("Misses", _columns(report["misses"], "label"), limit)
        print_table("False alarms", _columns(report["false_alarms"], "category"), limit)
        print_table("At other thresholds", report["curve"])
    if any(message["label"] is None for message in messages):
        unlabelled = [message for message in alarms if message["label"] is None]
        unlabelled.sort(key=lambda message: message["category"])
        print_table("Urgent, with no label", _columns(unlabelled, "category"), limit)


def _columns(messages: list[dict[str, Any]], kind: str) -> list[dict[str, Any]]:
    return [{key: one[key] for key in (kind, "line", "score", "text")} for one in messages]
