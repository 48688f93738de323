"""Raises a handoff once an episode, and promises a person only when one can come."""

import hashlib
from dataclasses import replace

from rasa_mvdb.dialogue import responses
from rasa_mvdb.dialogue.channels import NO_PAYLOAD
from rasa_mvdb.dialogue.service_hours import in_service
from rasa_mvdb.dialogue.settings import DialogueSettings
from rasa_mvdb.dialogue.state import HANDOFF_ACTION, SENDING, TAKEN, UNSENT, WAITING, Json, State
from rasa_mvdb.dialogue.turn import Plan, Turn
from rasa_mvdb.intents import FALLBACK_INTENT

OUTCOME = "mvdb_handoff_outcome"
"""A step that becomes a response once it is known whether the webhook took the handoff."""
WITHDRAWN = "withdrawn"

_NEAREST_INTENTS = 3
_RESENT_WITHIN = 300
"""Seconds. A session's first message has nothing before it to be known by."""


def hand_off(
    turn: Turn, state: State, settings: DialogueSettings, reason: str, category: str | None = None
) -> Plan:
    with_person = state.status == TAKEN or turn.paused
    is_open = state.handoff and state.handoff["reason"] != WITHDRAWN
    raised = not is_open or bool(category and category not in state.alerted)
    state = replace(state, unknown_turns=0)
    if raised:
        alerted = [*state.alerted, category] if category else state.alerted
        state = replace(
            state, handoff=_payload(turn, reason, category), delivered=False, alerted=alerted
        )
    elif state.status in (WAITING, TAKEN):
        return Plan(state, [] if with_person else [responses.HANDOFF])

    staffed = with_person or in_service(settings.service_hours, settings.timezone, turn.time)
    action = settings.delivering_action
    if staffed and _routes_itself(turn, settings):
        status, steps = WAITING, [responses.HANDOFF, responses.HANDOFF_PAYLOAD]
    elif staffed and settings.handoff_route == "broker":
        status, steps = WAITING, [responses.HANDOFF]
    elif staffed and action:
        status, steps = SENDING, [action, OUTCOME]
    elif category and not state.delivered and action:
        # Someone may be on call, so an emergency is still sent, but nobody is promised.
        status, steps = UNSENT, [action, responses.HANDOFF_UNAVAILABLE]
    else:
        status, steps = UNSENT, [responses.HANDOFF_UNAVAILABLE]

    if with_person:
        steps = [step for step in steps if step in (action, responses.HANDOFF_PAYLOAD)]
    else:
        state = replace(state, status=status, since=turn.time)
    return Plan(state, steps, raised=raised, deliver=action in steps)


def withdraw(turn: Turn, state: State, settings: DialogueSettings, category: str) -> Plan:
    """Tells the desk that the patient calls an alarm a mistake. Nobody is promised."""
    state = replace(state.episode_ended(), handoff=_payload(turn, WITHDRAWN, category))
    if _routes_itself(turn, settings):
        steps = [responses.HANDOFF_PAYLOAD]
    else:
        steps = [HANDOFF_ACTION] if settings.handoff_route == "webhook" else []
    return Plan(state, steps, raised=True, deliver=HANDOFF_ACTION in steps)


def outcome(state: State) -> str:
    """No word from the action, as when its server is down, counts as a failed delivery."""
    return responses.HANDOFF if state.status in (WAITING, TAKEN) else responses.HANDOFF_UNAVAILABLE


def _routes_itself(turn: Turn, settings: DialogueSettings) -> bool:
    return turn.channel in settings.handoff_channels and turn.channel not in NO_PAYLOAD


def _payload(turn: Turn, reason: str, category: str | None) -> Json:
    # The message's own time is left out, so one sent again after a crash keeps its id.
    after = turn.previous_time or turn.time // _RESENT_WITHIN
    identity = f"{turn.sender!r} {after!r} {reason} {category!r}"
    taught = [intent for intent in turn.ranking if intent["name"] != FALLBACK_INTENT]
    return {
        "id": hashlib.sha256(identity.encode()).hexdigest()[:32],
        "conversation_id": turn.sender,
        "channel": turn.channel,
        "time": turn.time,
        "reason": reason,
        "category": category,
        "nearest_intents": taught[:_NEAREST_INTENTS],
        "entities": turn.linked,
    }
