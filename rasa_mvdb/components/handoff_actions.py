"""What runs in place of a handoff's steps, so that none can hold up or break a turn."""

import logging
import time
from datetime import datetime, timezone
from typing import Any

import rasa
from rasa.core.actions.action import Action, RemoteAction
from rasa.core.channels.channel import OutputChannel
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import BotUttered, Event, ReminderScheduled, deserialise_events
from rasa.shared.core.trackers import DialogueStateTracker

from rasa_mvdb.components.courier import courier, receipt_of
from rasa_mvdb.components.hurry import seconds_to_spare
from rasa_mvdb.components.tracker import notes_of, split_at_message, state_of
from rasa_mvdb.dialogue.settings import DialogueSettings
from rasa_mvdb.dialogue.state import (
    HANDOFF_ACTION,
    SENDING,
    TAKEN,
    TIMER_INTENT,
    WAITING,
    Json,
    State,
    note,
    state_after,
    transcript,
)

logger = logging.getLogger(__name__)

_EMERGENCY_LIFETIME = 24 * 3600


class Delivery(Action):
    """Hands the handoff to the courier, waits a moment for word of it, and sets the timer."""

    def __init__(self, remote: RemoteAction, settings: DialogueSettings) -> None:
        self._remote, self._settings = remote, settings

    def name(self) -> str:
        return self._remote.name()

    async def run(
        self, channel: OutputChannel, nlg: Any, tracker: DialogueStateTracker, domain: Domain
    ) -> list[Event]:
        state, events = state_of(tracker), []
        ordered = any("deliver" in content for content in notes_of(split_at_message(tracker)[1]))
        if (
            ordered
            and state.handoff
            and (answer := await self._send(state.handoff, tracker, domain))
        ):
            if self.name() != HANDOFF_ACTION:
                events += await self._remote._utter_responses(
                    answer["responses"], channel, nlg, tracker
                )
                events += deserialise_events(answer["events"])
            promised = state.status == SENDING and receipt_of(answer).get("staffed", True)
            receipt = note(delivered=True, **({"status": WAITING} if promised else {}))
            events.append(Event.from_parameters(receipt))
            state = state_after(state, receipt | {"timestamp": time.time()})
        return [*events, *timer(state, self._settings, tracker.sender_id)]

    async def _send(
        self, handoff: Json, tracker: DialogueStateTracker, domain: Domain
    ) -> Json | None:
        if not (endpoint := self._remote.action_endpoint):
            logger.error("Handoff %s has no route: give Rasa an action_endpoint.", handoff["id"])
            return None
        timeout = self._settings.handoff_timeout
        if self.name() == HANDOFF_ACTION:
            payload = handoff | {"timeout": timeout}
            if self._settings.send_transcript:
                payload["transcript"] = transcript(event.as_dict() for event in tracker.events)
            # No more than the webhook gets, since the outbox keeps it on disk.
            bare = {"sender_id": tracker.sender_id, "events": [note(post=payload)]}
            call = {"next_action": HANDOFF_ACTION, "tracker": bare, "version": rasa.__version__}
        else:
            call = self._remote._action_call_format(tracker, domain)
        lifetime = _EMERGENCY_LIFETIME if handoff["category"] else timeout
        patience = seconds_to_spare(tracker.sender_id)
        return await courier.send(endpoint, handoff["id"], call, lifetime, patience)


def timer(state: State, settings: DialogueSettings, sender: str) -> list[Event]:
    """A reminder for when the person may have gone quiet."""
    if settings.handoff_route != "webhook" or state.status not in (WAITING, TAKEN):
        return []
    due = datetime.fromtimestamp(state.since + settings.handoff_timeout + 1, timezone.utc)
    name = f"mvdb_timer_{sender}"
    return [ReminderScheduled(TIMER_INTENT, due, name=name, kill_on_user_message=False)]


class SocketPayload(Action):
    """The socketio channel takes a custom message as the arguments of its `emit`."""

    def __init__(self, response: Action) -> None:
        self._response = response

    def name(self) -> str:
        return self._response.name()

    async def run(self, *arguments: Any) -> list[Event]:
        events = await self._response.run(*arguments)
        for data in (event.data for event in events if isinstance(event, BotUttered)):
            if data.get("custom") and "data" not in data["custom"]:
                data["custom"] = {"data": data["custom"]}
        return events
