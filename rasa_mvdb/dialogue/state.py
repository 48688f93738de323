"""What the policy remembers of a conversation.

It lives in the tracker as notes, so it survives restarts and is shared between servers. A note
is the `mvdb` data of an `agent` event: Rasa stores and publishes those but predicts nothing from
them, and no patient can type one. Tracker stores outlive releases, so the fields are a format.
"""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from functools import reduce
from typing import Any

Json = dict[str, Any]

HANDOFF_ACTION = "action_mvdb_handoff"
TIMER_INTENT = "EXTERNAL_mvdb_timer"
OPERATOR, EXTERNAL = OUR_METADATA = "mvdb_operator", "is_external"
"""Keys of a message's metadata that only the server may set."""

# A handoff's status. The policy writes the first two, the action and the desk the others.
UNSENT = "unsent"
SENDING = "sending"
WAITING = "waiting"
TAKEN = "taken"
RETURNED = "returned"


@dataclass(frozen=True)
class State:
    unknown_turns: int = 0
    offer: Json | None = None
    """The open "did you mean": its `guesses`, and the `entities` and `types` of its message."""
    handoff: Json | None = None
    """The payload of the latest handoff in this episode."""
    delivered: bool = False
    """Whether the webhook has accepted it."""
    status: str | None = None
    since: float = 0.0
    """When the status was last set or confirmed."""
    alerted: list[str] = field(default_factory=list)
    """The urgent categories that this episode has already raised."""
    emergency: Json | None = None
    """The latest one: its `category`, its `time`, and the `form` that it ended."""
    settled_until: float = 0.0
    """Messages up to this time have been dealt with, so they raise no further alarm."""
    mending: bool = False
    """Whether the bot has just asked which of a form's answers to change."""

    def episode_ended(self) -> "State":
        return replace(self, handoff=None, delivered=False, status=None, since=0.0, alerted=[])


def note(**content: Any) -> Json:
    """The event that writes a note. `note(status=TAKEN)` is all that a desk needs to send."""
    return {"event": "agent", "text": None, "data": {"mvdb": content}}


def state_note(state: State, **content: Any) -> Json:
    return note(state=asdict(state), **content)


def content_of(event: Json) -> Json:
    data = event.get("data") if event["event"] == "agent" else None
    content = data.get("mvdb") if isinstance(data, dict) else None
    return content if isinstance(content, dict) else {}


def read_state(events: Iterable[Json]) -> State:
    return reduce(state_after, events, State())


def state_after(state: State, event: Json) -> State:
    content = content_of(event)
    if event["event"] == "restart" or content.get("status") == RETURNED:
        state = State(settled_until=event["timestamp"])
    elif event["event"] == "session_started":
        state = replace(state, unknown_turns=0, offer=None)
    elif "state" in content:
        # A newer release may have written more fields, as in a rolling upgrade.
        state = State(**{k: v for k, v in content["state"].items() if k in vars(state)})
    elif "status" in content and (content["status"] == TAKEN or state.status != TAKEN):
        state = replace(state, status=content["status"], since=event["timestamp"])
    return replace(state, delivered=True) if content.get("delivered") else state


def is_external(event: Json) -> bool:
    """Whether a reminder or an API call made a user event, which then has no message's id."""
    return bool(_metadata(event).get(EXTERNAL)) and not event.get("message_id")


def _metadata(event: Json) -> Json:
    return metadata if isinstance(metadata := event.get("metadata"), dict) else {}


def transcript(events: Iterable[Json]) -> list[Json]:
    """What was said, each message `from` the `user`, the `bot` or an `operator`."""
    messages = []
    for event in events:
        if event["event"] in ("user", "bot") and event.get("text") and not is_external(event):
            by_operator = event["event"] == "bot" and _metadata(event).get(OPERATOR)
            speaker = "operator" if by_operator else event["event"]
            buttons = (event.get("data") or {}).get("buttons") or []
            messages.append(
                {
                    "from": speaker,
                    "text": event["text"],
                    "buttons": buttons,
                    "time": event["timestamp"],
                }
            )
    return messages
