"""What a tracker's events say became of each message."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, tzinfo
from statistics import median

from rasa_mvdb.dialogue.handoff import WITHDRAWN
from rasa_mvdb.dialogue.responses import URGENT
from rasa_mvdb.dialogue.state import TAKEN, Json, State, content_of, is_external, state_after
from rasa_mvdb.intents import FALLBACK_INTENT


@dataclass
class Exchange:
    text: str
    time: float
    model: str
    unknown: bool
    shadow: bool
    aside: bool
    """Said to a form or to a person. Names and dates parse as unknown, and no intent is missing."""
    nearest: str | None = None
    before: str = ""
    """The bot's words before it."""
    waited: float | None = None
    """Seconds until a person took its handoff, if one did."""
    planned: bool = False
    """Whether our policy answered."""
    urgent: bool = False
    handoff: bool = False

    @property
    def rejected(self) -> bool:
        return self.unknown and not self.urgent and (self.planned or not self.aside)


def exchanges_of(events: Iterable[Json]) -> list[Exchange]:
    exchanges: list[Exchange] = []
    state, in_form = State(), False
    words, waiting = "", None
    for event in events:
        content = content_of(event)
        if event["event"] in ("active_loop", "restart", "session_started"):
            in_form = bool(event.get("name"))
        elif event["event"] == "user" and not is_external(event):
            exchanges.append(_exchange(event, aside=in_form or state.status == TAKEN))
            exchanges[-1].before = words
        elif event["event"] == "bot":
            words = event.get("text") or words
        elif waiting and content.get("status") == TAKEN:
            waiting.waited, waiting = event["timestamp"] - waiting.time, None
        elif exchanges and (said := [s for s in content.get("steps", []) if s.startswith("utter")]):
            exchanges[-1].planned = True
            exchanges[-1].urgent |= said[0].startswith(URGENT)
        if exchanges and "handoff" in content and content["handoff"]["reason"] != WITHDRAWN:
            exchanges[-1].handoff = True
            waiting = exchanges[-1]
            if state.status == TAKEN:
                waiting.waited, waiting = 0.0, None
        state = state_after(state, event)
    return exchanges


def _exchange(event: Json, aside: bool) -> Exchange:
    parse = event.get("parse_data") or {}
    verdict = parse.get("mvdb") or {}
    fell_back = (parse.get("intent") or {}).get("name") == FALLBACK_INTENT
    shadow = bool(verdict.get("shadow"))
    model = (event.get("metadata") or {}).get("model_id") or ""
    unknown = verdict["unknown"] if shadow else fell_back
    return Exchange(
        event.get("text") or "",
        event["timestamp"],
        model,
        unknown,
        shadow,
        aside,
        verdict.get("nearest_intent"),
    )


def handoff_waits(exchanges: Iterable[Exchange]) -> Json:
    raised = [exchange.waited for exchange in exchanges if exchange.handoff]
    waits = [seconds for seconds in raised if seconds is not None]
    typical = {"median_seconds": median(waits), "longest_seconds": max(waits)} if waits else {}
    return {"raised": len(raised), "not_taken": len(raised) - len(waits), **typical}


def daily_rates(exchanges: Iterable[Exchange], zone: tzinfo | None) -> list[Json]:
    """A row for each day and model, in the order in which they served."""
    groups: dict[tuple[str, str, bool], Counter[str]] = defaultdict(Counter)
    for one in sorted(exchanges, key=lambda exchange: exchange.time):
        day = datetime.fromtimestamp(one.time, zone).date().isoformat()
        groups[day, one.model, one.shadow].update(
            messages=1, rejected=int(one.rejected), urgent=int(one.urgent), handoff=int(one.handoff)
        )
    return [
        {"day": day, "model": model, "shadow": shadow, **counts}
        | {f"{k}_rate": n / counts["messages"] for k, n in counts.items() if k != "messages"}
        for (day, model, shadow), counts in groups.items()
    ]
