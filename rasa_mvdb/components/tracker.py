"""Reads Rasa's tracker for the dialogue, and writes to it."""

from itertools import islice
from typing import Any

from rasa.shared.core.constants import REQUESTED_SLOT
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import (
    ActionExecutionRejected,
    AgentUttered,
    Event,
    Restarted,
    SessionStarted,
    SlotSet,
    UserUttered,
)
from rasa.shared.core.slots import AnySlot
from rasa.shared.core.trackers import DialogueStateTracker

from rasa_mvdb.dialogue.state import State, read_state
from rasa_mvdb.dialogue.turn import Turn
from rasa_mvdb.safety.net import EARLIER_MESSAGES, is_payload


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
    form = tracker.active_loop_name
    form_slots = (
        [*domain.required_slots_for_form(form), tracker.get_slot(REQUESTED_SLOT)] if form else []
    )
    whole_text = message.text, [message.text]  # A list slot wraps its value.
    written = [e for e in later if isinstance(e, SlotSet) and e.value in whole_text]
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
        candidates=[] if verdict.get("shadow") else verdict.get("candidates", []),
        form=form,
        form_refused=any(isinstance(event, ActionExecutionRejected) for event in later),
        slots_holding_text=[event.key for event in written if event.key in form_slots],
    )


def _is_spoken(message: UserUttered) -> bool:
    if not message.text or message.metadata.get("is_external"):
        return False
    return not is_payload(message.text, message.intent_name)


def slot_restorations(tracker: DialogueStateTracker, slots: list[str]) -> list[Event]:
    """Events that put `slots` back as they were before the latest message."""
    if not slots:
        return []
    earlier, _ = split_at_message(tracker)
    before = DialogueStateTracker.from_events(tracker.sender_id, earlier, tracker.slots.values())
    return [SlotSet(slot, before.get_slot(slot)) for slot in slots]


def lend_variables(tracker: DialogueStateTracker, variables: dict[str, Any]) -> None:
    """Lets this turn's responses use `{name}` with no slot in the domain. Nothing is stored."""
    for name, value in variables.items():
        tracker.slots[name] = AnySlot(name, mappings=[], initial_value=value)
