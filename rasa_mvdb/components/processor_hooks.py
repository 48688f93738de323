"""Two things that Rasa has no hook for, so its processor's methods are wrapped.

A model without our policy behaves as ever.
"""

from functools import wraps
from typing import Protocol
from weakref import WeakSet

from rasa.core.channels.channel import UserMessage
from rasa.core.processor import MessageProcessor
from rasa.engine.graph import ExecutionContext
from rasa.shared.core.domain import Domain
from rasa.shared.core.trackers import DialogueStateTracker

from rasa_mvdb.components.context import in_context
from rasa_mvdb.dialogue.state import Json


class Listener(Protocol):
    context: ExecutionContext

    def has_emergency(self, tracker: DialogueStateTracker, domain: Domain) -> bool: ...


listeners: "WeakSet[Listener]" = WeakSet()
"""The policies of the loaded models."""

_is_awake, _parse = MessageProcessor._should_handle_message, MessageProcessor.parse_message


def _policies(processor: MessageProcessor) -> list[Listener]:
    return [p for p in list(listeners) if p.context.model_id == processor.model_metadata.model_id]


@wraps(_is_awake)
def _should_handle_message(processor: MessageProcessor, tracker: DialogueStateTracker) -> bool:
    """Lets an emergency through a pause, in which Rasa asks no policy. The pause goes on."""
    return _is_awake(tracker) or any(
        policy.has_emergency(tracker, processor.domain) for policy in _policies(processor)
    )


@wraps(_parse)
async def _parse_message(
    processor: MessageProcessor,
    message: UserMessage,
    tracker: DialogueStateTracker | None = None,
    only_output_properties: bool = True,
) -> Json:
    """An NLU server is given no tracker, so the conversation is brought in here."""

    async def parse(text: str) -> Json:
        other = UserMessage(text, sender_id=message.sender_id, message_id=message.message_id)
        return await _parse(processor, other, tracker, only_output_properties)

    parsed = await _parse(processor, message, tracker, only_output_properties)
    return await in_context(parsed, tracker, parse) if tracker and _policies(processor) else parsed


MessageProcessor._should_handle_message = _should_handle_message
MessageProcessor.parse_message = _parse_message
