"""The action that posts a handoff to a webhook. A bot re-exports it from its `actions.py`."""

import logging
from typing import Any

from rasa_mvdb.dialogue.state import HANDOFF_ACTION, Json, content_of, note
from rasa_mvdb.dialogue.webhook import post_handoff
from rasa_mvdb.errors import naming_missing_libraries

with naming_missing_libraries("ActionHandoff", needs="rasa_sdk"):
    from rasa_sdk import Action, Tracker
    from rasa_sdk.executor import CollectingDispatcher

__all__ = ["ActionHandoff"]

logger = logging.getLogger(__name__)


class ActionHandoff(Action):
    """Makes one attempt. Rasa's process keeps the handoff, and calls again until one succeeds."""

    def name(self) -> str:
        return HANDOFF_ACTION

    async def run(
        self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any
    ) -> list[Json]:
        if not (payload := content_of(tracker.events[-1]).get("post")):
            logger.error("%s is for UnknownIntentPolicy to run, not for a rule.", HANDOFF_ACTION)
            return []
        return [note(**await post_handoff(payload))]
