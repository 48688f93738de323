"""Lets an emergency through a pause, in which Rasa asks no policy.

Rasa has no hook for this, so its check is wrapped. The conversation stays paused throughout.
"""

from functools import wraps
from typing import Protocol
from weakref import WeakSet

from rasa.core.processor import MessageProcessor
from rasa.engine.graph import ExecutionContext
from rasa.shared.core.domain import Domain
from rasa.shared.core.trackers import DialogueStateTracker


class Listener(Protocol):
    context: ExecutionContext

    def has_emergency(self, tracker: DialogueStateTracker, domain: Domain) -> bool: ...


listeners: "WeakSet[Listener]" = WeakSet()
"""The policies of the loaded models. A model that has none of ours behaves as ever."""

_is_awake = MessageProcessor._should_handle_message


@wraps(_is_awake)
def _should_handle_message(processor: MessageProcessor, tracker: DialogueStateTracker) -> bool:
    return _is_awake(tracker) or any(
        policy.has_emergency(tracker, processor.domain)
        for policy in list(listeners)
        if policy.context.model_id == processor.model_metadata.model_id
    )


MessageProcessor._should_handle_message = _should_handle_message
