"""`rasa-mvdb stats`."""

from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from rasa_mvdb.analysis.conversations import daily_rates, handoff_waits
from rasa_mvdb.cli.output import print_line, print_table
from rasa_mvdb.cli.tracker_store import stored_exchanges
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.review.estimates import estimates
from rasa_mvdb.review.labels import read_labels

_KINDS = ("rejected", "urgent", "handoff")


def run(
    endpoints: Path, since: datetime | None, timezone: str | None, labels: Path
) -> dict[str, Any]:
    try:
        zone = ZoneInfo(timezone) if timezone else None
    except (KeyError, ValueError, OSError):
        raise MvdbError(f"'{timezone}' is not a time zone. Try Asia/Shanghai.") from None
    first = since.replace(tzinfo=zone) if since else None
    traffic = stored_exchanges(endpoints, first)
    reviewed = estimates(read_labels(labels), traffic)
    return {
        "days": daily_rates(traffic, zone),
        "handoffs": handoff_waits(traffic),
        "reviewed": reviewed,
    }


def show(report: dict[str, Any], limit: int) -> None:
    rows = [
        {"day": row["day"], "model": row["model"][:8] + " (shadow)" * row["shadow"]}
        | {"messages": row["messages"]}
        | {kind: f"{row[f'{kind}_rate']:.1%} ({row[kind]})" for kind in _KINDS}
        for row in report["days"]
    ]
    print_table("Messages by day and model", rows)
    print_table("Handoffs", [report["handoffs"]])
    print_line("")
    if not (reviewed := report["reviewed"]):
        return print_line(
            "How many of the rejections are wrong is unknown. Run `rasa-mvdb review`."
        )
    print_line("By {sample} reviewed messages, drawn at random, {model}".format(**reviewed))
    print_line("rejects {valid_rejected} of valid questions,".format(**reviewed))
    print_line("and {answers_wrong} of its answers are wrong.".format(**reviewed))
    if reviewed["drifted"]:
        print_line("What people ask has changed since then. Review again.")
    if missed := [{"message": text} for text in reviewed["missed_emergencies"]]:
        print_table("Emergencies that raised no alarm. Add their words to urgent_phrases", missed)
