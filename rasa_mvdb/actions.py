"""The action that posts a handoff to a webhook. A bot re-exports it from its `actions.py`."""

import logging
import time
from datetime import datetime, timezone
from typing import Any

from rasa_mvdb.dialogue.state import (
    HANDOFF_ACTION,
    SENDING,
    TAKEN,
    TIMER_INTENT,
    WAITING,
    Json,
    content_of,
    note,
    read_state,
    transcript,
)
from rasa_mvdb.dialogue.webhook import post_handoff
from rasa_mvdb.errors import naming_missing_libraries

with naming_missing_libraries("ActionHandoff", needs="rasa_sdk"):
    from rasa_sdk import Action, Tracker
    from rasa_sdk.events import ReminderScheduled
    from rasa_sdk.executor import CollectingDispatcher

__all__ = ["ActionHandoff"]

logger = logging.getLogger(__name__)


class ActionHandoff(Action):
    """Does what the policy's latest note asks: deliver the handoff, and set its timer."""

    def name(self) -> str:
        return HANDOFF_ACTION

    async def run(
        self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any
    ) -> list[Json]:
        state = read_state(tracker.events)
        notes = map(content_of, reversed(tracker.events))
        order = next((content for content in notes if "steps" in content), None)
        if not order:
            logger.error("%s is for UnknownIntentPolicy to run, not for a rule.", HANDOFF_ACTION)
            return []

        events = []
        if state.handoff and "deliver" in order:
            payload = state.handoff
            if order["deliver"]["transcript"]:
                payload = {**payload, "transcript": transcript(tracker.events)}
            delivered = await post_handoff(payload)
            promised = {"status": WAITING} if delivered and state.status == SENDING else {}
            events.append(note(delivered=delivered, **promised))
            state = read_state([*tracker.events, {**events[0], "timestamp": time.time()}])
        if state.status in (WAITING, TAKEN):
            due = datetime.fromtimestamp(state.since + order["timeout"] + 1, timezone.utc)
            name = f"mvdb_timer_{tracker.sender_id}"
            events.append(
                ReminderScheduled(TIMER_INTENT, due, name=name, kill_on_user_message=False)
            )
        return events
