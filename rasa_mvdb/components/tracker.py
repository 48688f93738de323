"""Reads Rasa's tracker for the dialogue, and writes to it."""

from itertools import islice
from typing import Any

import regex
from rasa.shared.core.constants import ACTION_LISTEN_NAME
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import (
    ActionExecuted,
    AgentUttered,
    BotUttered,
    Event,
    Restarted,
    SessionStarted,
    UserUttered,
)
from rasa.shared.core.slots import AnySlot
from rasa.shared.core.trackers import DialogueStateTracker

from rasa_mvdb.acts import FOLLOW_UP
from rasa_mvdb.components.form_slots import form_of
from rasa_mvdb.dialogue.state import State, read_state
from rasa_mvdb.dialogue.turn import Turn
from rasa_mvdb.safety.net import EARLIER_MESSAGES, is_payload

_QUESTION = regex.compile("[?？吗]")


def state_of(tracker: DialogueStateTracker) -> State:
    kinds = (AgentUttered, Restarted, SessionStarted)
    return read_state(event.as_dict() for event in tracker.events if isinstance(event, kinds))


def split_at_message(tracker: DialogueStateTracker) -> tuple[list[Event], list[Event]]:
    """The events before the latest message, and that message with the events after it."""
    events = list(tracker.events)
    places = (i for i in reversed(range(len(events))) if isinstance(events[i], UserUttered))
    place = next(places, len(events))
    return events[:place], events[place:]


def turn_of(tracker: DialogueStateTracker, domain: Domain) -> Turn:
    earlier, (message, *later) = split_at_message(tracker)
    verdict = message.parse_data.get("mvdb") or {}
    if verdict.get("shadow"):
        verdict = {"entities": verdict["entities"]}
    actions = (e.action_name for e in reversed(earlier) if isinstance(e, ActionExecuted))
    words = next((e for e in reversed(earlier) if isinstance(e, BotUttered)), None)
    said = (e for e in reversed(earlier) if isinstance(e, UserUttered) and _is_spoken(e))
    return Turn(
        sender=tracker.sender_id,
        text=message.text or "",
        intent=message.intent_name,
        time=message.timestamp,
        previous_time=earlier[-1].timestamp if earlier else 0.0,
        earlier=sorted((e.timestamp, e.text) for e in islice(said, EARLIER_MESSAGES)),
        spoken=_is_spoken(message),
        paused=tracker.is_paused(),
        channel=message.input_channel,
        entities=message.entities,
        linked=verdict.get("entities", []),
        ranking=message.parse_data.get("intent_ranking") or [],
        candidates=verdict.get("candidates", []),
        act=verdict.get("act"),
        follows_up=verdict.get("reason") == FOLLOW_UP,
        questions=verdict.get("questions", []),
        new_value=verdict.get("new_value"),
        last_action=next((name for name in actions if name != ACTION_LISTEN_NAME), ""),
        was_asked=bool(words and (words.data.get("buttons") or _QUESTION.search(words.text or ""))),
        form=form_of(tracker, domain, earlier, [message, *later]),
    )


def _is_spoken(message: UserUttered) -> bool:
    if not message.text or message.metadata.get("is_external"):
        return False
    return not is_payload(message.text, message.intent_name)


def lend_variables(tracker: DialogueStateTracker, variables: dict[str, Any]) -> None:
    """Lets this turn's responses use `{name}` with no slot in the domain. Nothing is stored."""
    for name, value in variables.items():
        tracker.slots[name] = AnySlot(name, mappings=[], initial_value=value)
