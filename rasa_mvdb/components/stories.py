"""Rasa's rules and stories as the plain values that a `Script` is learned from."""

from collections.abc import Iterator

from rasa.shared.core.constants import (
    ACTION_LISTEN_NAME,
    RULE_SNIPPET_ACTION_NAME,
    SHOULD_NOT_BE_SET,
)
from rasa.shared.core.events import ActionExecuted, ActiveLoop, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker

from rasa_mvdb.dialogue.script import Exchange

_NO_STEPS = (None, ACTION_LISTEN_NAME, RULE_SNIPPET_ACTION_NAME)


def exchanges_of(story: DialogueStateTracker) -> Iterator[Exchange]:
    exchange, last, form = None, "", None
    for event in story.events:
        if isinstance(event, ActiveLoop):
            form = None if event.name == SHOULD_NOT_BE_SET else event.name
        elif isinstance(event, UserUttered):
            yield from filter(None, [exchange])
            exchange = event.intent_name and Exchange(event.intent_name, last, form, ())
        elif isinstance(event, ActionExecuted) and event.action_name not in _NO_STEPS:
            last = event.action_name
            exchange = exchange and exchange._replace(actions=(*exchange.actions, last))
    yield from filter(None, [exchange])
