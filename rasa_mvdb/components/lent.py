"""Passes a loaded model from one component to a later one, on the message."""

from dataclasses import dataclass
from typing import Any

from rasa.shared.nlu.training_data.message import Message

NETWORK, KNOWLEDGE = "mvdb_network", "mvdb_knowledge"


@dataclass(frozen=True)
class _Lent:
    model: object

    def __deepcopy__(self, _: object) -> "_Lent":
        return self  # `rasa test` copies all that a message holds.


def lend(message: Message, key: str, model: object) -> None:
    message.set(key, _Lent(model))


def borrow(message: Message, key: str) -> Any:
    return lent.model if (lent := message.get(key)) else None
