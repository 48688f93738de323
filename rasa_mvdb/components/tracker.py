"""Reads Rasa's tracker for the dialogue, and writes to it."""

from collections.abc import Iterable, Iterator, Reversible
from itertools import islice, takewhile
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
from rasa_mvdb.dialogue.channels import REPLY_ONLY
from rasa_mvdb.dialogue.state import OPERATOR, Json, State, content_of, is_external, read_state
from rasa_mvdb.dialogue.turn import Turn
from rasa_mvdb.safety.net import EARLIER_MESSAGES, is_payload

_NOTED = (AgentUttered, Restarted, SessionStarted)
_RECENT = 300
"""Events, which is some thirty turns."""
_QUESTION = regex.compile("[?？吗]")


def state_of(tracker: DialogueStateTracker) -> State:
    """Read from the latest whole note on, so that a long history costs nothing."""
    return read_state(
        event.as_dict() for event in _since_state(tracker)[::-1] if isinstance(event, _NOTED)
    )


def state_is_far_back(tracker: DialogueStateTracker) -> bool:
    return len(_since_state(tracker)) > _RECENT


def _since_state(tracker: DialogueStateTracker) -> list[Event]:
    """Latest first."""
    events = []
    for event in reversed(tracker.events):
        events.append(event)
        if isinstance(event, AgentUttered) and "state" in content_of(event.as_dict()):
            break
    return events


def notes_of(events: Iterable[Event]) -> Iterator[Json]:
    return (content_of(event.as_dict()) for event in events if isinstance(event, AgentUttered))


def began_a_session(tracker: DialogueStateTracker, count: int) -> bool:
    """Among the events after the first `count`."""
    added = islice(reversed(tracker.events), len(tracker.events) - count)
    return any(isinstance(event, SessionStarted) for event in added)


def split_at_message(tracker: DialogueStateTracker) -> tuple[list[Event], list[Event]]:
    """The recent events before the latest message, and that message with the events after it."""
    backwards, this_turn = reversed(tracker.events), []
    for event in backwards:
        this_turn.append(event)
        if isinstance(event, UserUttered):
            return list(islice(backwards, _RECENT))[::-1], this_turn[::-1]
    return this_turn[::-1], []


def unsent_messages(tracker: DialogueStateTracker) -> list[Event]:
    """What an operator or a reminder has said since the last reply, where that went nowhere."""
    earlier, this_turn = split_at_message(tracker)
    if (
        not this_turn
        or this_turn[0].input_channel not in REPLY_ONLY
        or is_external(this_turn[0].as_dict())
    ):
        return []
    since = takewhile(
        lambda e: not isinstance(e, UserUttered) or is_external(e.as_dict()), reversed(earlier)
    )
    unsent, reminded = [], False
    for event in list(since)[::-1]:
        reminded |= isinstance(event, UserUttered)
        if isinstance(event, BotUttered) and (reminded or event.metadata.get(OPERATOR)):
            unsent.append(event)
    return unsent


def turn_of(tracker: DialogueStateTracker, domain: Domain) -> Turn:
    earlier, (message, *later) = split_at_message(tracker)
    verdict = message.parse_data.get("mvdb") or {}
    if verdict.get("shadow"):
        verdict = {"entities": verdict["entities"]}
    actions = (e.action_name for e in reversed(earlier) if isinstance(e, ActionExecuted))
    said = (e for e in reversed(earlier) if isinstance(e, UserUttered) and _is_spoken(e))
    return Turn(
        sender=tracker.sender_id,
        text=message.text or "",
        intent=message.intent_name,
        time=message.timestamp,
        previous_time=next(
            (e.timestamp for e in reversed(earlier) if isinstance(e, UserUttered)), 0.0
        ),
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
        clauses=verdict.get("clauses", []),
        last_action=next((name for name in actions if name != ACTION_LISTEN_NAME), ""),
        was_asked=ends_in_a_question(earlier),
        form=form_of(tracker, domain, earlier, [message, *later]),
        has_mail=bool(unsent_messages(tracker)),
    )


def ends_in_a_question(events: Reversible[Event]) -> bool:
    words = next((event for event in reversed(events) if isinstance(event, BotUttered)), None)
    return bool(words and (words.data.get("buttons") or _QUESTION.search(words.text or "")))


def _is_spoken(message: UserUttered) -> bool:
    if not message.text or is_external(message.as_dict()):
        return False
    return not is_payload(message.text, message.intent_name)


def lend_variables(tracker: DialogueStateTracker, variables: dict[str, Any]) -> None:
    """Lets this turn's responses use `{name}` with no slot in the domain. Nothing is stored."""
    for name, value in variables.items():
        tracker.slots[name] = AnySlot(name, mappings=[], initial_value=value)
