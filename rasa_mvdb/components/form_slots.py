"""Reads the active form from Rasa's tracker, and takes back what a message must not fill."""

from itertools import takewhile

from rasa.shared.core.constants import REQUESTED_SLOT
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import (
    ActionExecutionRejected,
    ActiveLoop,
    AllSlotsReset,
    Event,
    Restarted,
    SessionStarted,
    SlotSet,
    UserUttered,
)
from rasa.shared.core.trackers import DialogueStateTracker

from rasa_mvdb.dialogue.turn import ENTITY, INTENT, TEXT, Form

_RESETS = (AllSlotsReset, Restarted, SessionStarted)


def form_of(
    tracker: DialogueStateTracker, domain: Domain, earlier: list[Event], this_turn: list[Event]
) -> Form | None:
    if not (name := tracker.active_loop_name):
        return None
    asked = tracker.get_slot(REQUESTED_SLOT)
    slots = [s for s in domain.slots if s.name in (*domain.required_slots_for_form(name), asked)]
    names = [slot.name for slot in slots]
    prompts = (domain.responses.get(f"utter_ask_{key}") for key in (f"{name}_{asked}", asked))
    since_start = takewhile(lambda event: not isinstance(event, ActiveLoop), reversed(earlier))
    values = {e.key: e.value for e in reversed(list(since_start)) if isinstance(e, SlotSet)}
    written = [e for e in this_turn if isinstance(e, SlotSet) and e.key in names]
    return Form(
        name,
        asked,
        prompt=next((str(variants[0].get("text", "")) for variants in prompts if variants), ""),
        written={event.key: _source(event.value, this_turn[0]) for event in written},
        answered=[slot for slot in names if values.get(slot) is not None],
        text_slots=[s.name for s in slots if any(m["type"] == "from_text" for m in s.mappings)],
        refused=any(isinstance(event, ActionExecutionRejected) for event in this_turn),
    )


def _source(value: object, message: UserUttered) -> str:
    values = value if isinstance(value, list) else [value]
    if any(entity.get("value") in values for entity in message.entities):
        return ENTITY
    return TEXT if values == [message.text] else INTENT


def withhold(tracker: DialogueStateTracker, slots: list[str]) -> None:
    """The turn is not stored yet, so its events can go as if they had never been.

    An event that put a slot back would count for the form as an answer, and be validated.
    """
    for place in reversed(range(len(tracker.events))):
        event = tracker.events[place]
        if isinstance(event, UserUttered):
            break
        if isinstance(event, SlotSet) and event.key in slots:
            del tracker.events[place]
    for slot in slots:
        tracker.slots[slot].reset()
        since_reset = takewhile(lambda e: not isinstance(e, _RESETS), reversed(tracker.events))
        if last := next((e for e in since_reset if isinstance(e, SlotSet) and e.key == slot), None):
            last.apply_to(tracker)
