"""`rasa-mvdb stats`."""

from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from rasa_mvdb.analysis.conversations import daily_rates
from rasa_mvdb.cli.output import print_table
from rasa_mvdb.cli.tracker_store import stored_exchanges
from rasa_mvdb.errors import MvdbError

_KINDS = ("rejected", "urgent", "handoff")


def run(endpoints: Path, since: datetime | None, timezone: str | None) -> dict[str, Any]:
    try:
        zone = ZoneInfo(timezone) if timezone else None
    except (KeyError, ValueError, OSError):
        raise MvdbError(f"'{timezone}' is not a time zone. Try Asia/Shanghai.") from None
    first = since.replace(tzinfo=zone) if since else None
    return {"days": daily_rates(stored_exchanges(endpoints, first), zone)}


def show(report: dict[str, Any], limit: int) -> None:
    rows = [
        {"day": row["day"], "model": row["model"][:8] + " (shadow)" * row["shadow"]}
        | {"messages": row["messages"]}
        | {kind: f"{row[f'{kind}_rate']:.1%} ({row[kind]})" for kind in _KINDS}
        for row in report["days"]
    ]
    print_table("Messages by day and model", rows)
