"""What Rasa has no hook for, so its methods are wrapped.

A model without our policy replies as ever, though its malformed payloads go unlogged too.
"""

import warnings
from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Any, Protocol
from weakref import WeakSet

from rasa.core.actions.action import Action, RemoteAction
from rasa.core.agent import Agent
from rasa.core.channels.channel import OutputChannel, UserMessage
from rasa.core.policies.policy import PolicyPrediction
from rasa.core.processor import MessageProcessor
from rasa.engine.graph import ExecutionContext
from rasa.nlu.classifiers.regex_message_handler import RegexMessageHandler
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import Event
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.core.training_data.story_reader.yaml_story_reader import YAMLStoryReader
from rasa.shared.nlu.training_data.message import Message

from rasa_mvdb.components.context import in_context
from rasa_mvdb.components.courier import courier
from rasa_mvdb.components.handoff_actions import Delivery, SocketPayload, timer
from rasa_mvdb.components.hurry import hurrying, unless_hurried
from rasa_mvdb.components.tracker import began_a_session, state_of, unsent_messages
from rasa_mvdb.dialogue.responses import HANDOFF_PAYLOAD
from rasa_mvdb.dialogue.settings import DialogueSettings
from rasa_mvdb.dialogue.state import OUR_METADATA, Json, state_note


class Listener(Protocol):
    context: ExecutionContext
    settings: Any

    def has_emergency(self, tracker: DialogueStateTracker, domain: Domain) -> bool: ...
    def sounds_urgent(self, text: str) -> bool: ...
    def serve(self, has_broker: bool) -> None: ...


listeners: "WeakSet[Listener]" = WeakSet()
"""The policies of the loaded models."""


def _policy(processor: MessageProcessor | None) -> Listener | None:
    model = processor and processor.model_metadata.model_id
    return next((policy for policy in list(listeners) if policy.context.model_id == model), None)


def _around(owner: type, name: str) -> Callable[[Callable[..., Any]], None]:
    """The wrapper gets the original, bound to the object, and then the object."""

    def install(wrapper: Callable[..., Any]) -> None:
        original = vars(owner)[name]

        @wraps(getattr(owner, name))
        def method(self: object, *arguments: Any, **options: Any) -> Any:
            return wrapper(original.__get__(self), self, *arguments, **options)

        setattr(owner, name, method)

    return install


# This module is first imported while a model loads, and this is what runs next.
@_around(Agent, "_set_fingerprint")
def _start(finish_loading: Callable[..., None], agent: Agent, *arguments: Any) -> None:
    finish_loading(*arguments)
    if policy := _policy(agent.processor):
        policy.serve(has_broker=bool(agent.tracker_store.event_broker))
        if agent.action_endpoint:
            courier.resume(agent.action_endpoint)


@_around(Agent, "handle_message")
async def _receive(handle: Callable[..., Any], agent: Agent, message: UserMessage) -> Any:
    policy = _policy(agent.processor)
    if policy and isinstance(message.metadata, dict):  # A client can send any metadata.
        message.metadata = {k: v for k, v in message.metadata.items() if k not in OUR_METADATA}
    urgent = policy and policy.sounds_urgent(message.text or "")
    with hurrying(message.sender_id) if urgent else nullcontext():
        return await handle(message)


@_around(RemoteAction, "run")
async def _call(
    run: Callable[..., Any],
    action: RemoteAction,
    output_channel: OutputChannel,
    nlg: Any,
    tracker: DialogueStateTracker,
    domain: Domain,
) -> list[Event]:
    running = run(output_channel, nlg, tracker, domain)
    return await unless_hurried(tracker.sender_id, action.name(), running)


@_around(MessageProcessor, "parse_message")
async def _parse(
    parse: Callable[..., Any],
    processor: MessageProcessor,
    message: UserMessage,
    tracker: DialogueStateTracker | None = None,
    only_output_properties: bool = True,
) -> Json:
    """An NLU server is given no tracker, so the conversation is brought in here."""

    async def parse_other(text: str) -> Json:
        other = UserMessage(text, sender_id=message.sender_id, message_id=message.message_id)
        return await parse(other, tracker, only_output_properties)

    parsed = await parse(message, tracker, only_output_properties)
    return (
        await in_context(parsed, tracker, parse_other) if tracker and _policy(processor) else parsed
    )


@_around(RegexMessageHandler, "process")
def _unpack(
    unpack: Callable[..., Any], _: object, messages: list[Message], domain: Domain | None = None
) -> list[Message]:
    """Rasa quotes the whole of a malformed payload in a warning."""
    pattern = YAMLStoryReader._regex_message_pattern()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return [
            unpack([message], domain)[0]
            if pattern.match((message.get("text") or "").strip())
            else message
            for message in messages
        ]


@_around(MessageProcessor, "_should_handle_message")
def _is_awake(
    is_awake: Callable[..., bool], processor: MessageProcessor, tracker: DialogueStateTracker
) -> bool:
    """Lets an emergency through a pause, in which Rasa asks no policy. The pause goes on."""
    if is_awake(tracker):
        return True
    policy = _policy(processor)
    return bool(policy and policy.has_emergency(tracker, processor.domain))


@_around(MessageProcessor, "_run_prediction_loop")
async def _reply(
    reply: Callable[..., Any],
    processor: MessageProcessor,
    output_channel: OutputChannel,
    tracker: DialogueStateTracker,
) -> None:
    if _policy(processor):
        await processor._send_bot_messages(unsent_messages(tracker), tracker, output_channel)
    await reply(output_channel, tracker)


@_around(MessageProcessor, "_run_action")
async def _act(
    act: Callable[..., Any],
    processor: MessageProcessor,
    action: Action,
    tracker: DialogueStateTracker,
    output_channel: OutputChannel,
    nlg: Any,
    prediction: PolicyPrediction,
) -> bool:
    if not (policy := _policy(processor)):
        return await act(action, tracker, output_channel, nlg, prediction)
    settings: DialogueSettings = policy.settings
    if (
        action.name() == settings.delivering_action
        and prediction.policy_name == type(policy).__name__
    ):
        action = Delivery(action, settings)
    elif action.name() == HANDOFF_PAYLOAD and output_channel.name() == "socketio":
        action = SocketPayload(action)
    count = len(tracker.events)
    goes_on = await act(action, tracker, output_channel, nlg, prediction)
    # A new session hides all that came before it.
    if began_a_session(tracker, count) and ((state := state_of(tracker)).status or state.emergency):
        for event in (
            Event.from_parameters(state_note(state)),
            *timer(state, settings, tracker.sender_id),
        ):
            tracker.update(event)
    return goes_on
