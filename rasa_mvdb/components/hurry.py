"""Keeps the action server from holding up an emergency's reply. Rasa would wait five minutes."""

import asyncio
import time
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from rasa.shared.exceptions import RasaException

Result = TypeVar("Result")

# Seconds from an emergency's arrival: for the bot's own actions, and for word of the handoff.
_FOR_ACTIONS, _FOR_THE_HANDOFF = 0.5, 1.2
_LEAST_WAIT, _GLANCE = 0.1, 0.1

_arrivals: dict[str, float] = {}
"""Of the emergencies that are being handled, by conversation."""


@contextmanager
def hurrying(sender: str) -> Iterator[None]:
    _arrivals.setdefault(sender, time.monotonic())
    try:
        yield
    finally:
        _arrivals.pop(sender, None)


def seconds_to_spare(sender: str) -> float:
    return max(_FOR_THE_HANDOFF - _waited(sender), _LEAST_WAIT)


async def unless_hurried(sender: str, name: str, action: Awaitable[Result]) -> Result:
    """This also cuts short an earlier turn's action, which holds the conversation's lock."""
    task = asyncio.ensure_future(action)
    try:
        while _waited(sender) < _FOR_ACTIONS:
            if (await asyncio.wait([task], timeout=_GLANCE))[0]:
                return task.result()
        raise RasaException(f"'{name}' was cut short, since an emergency is waiting.")
    finally:
        task.cancel()


def _waited(sender: str) -> float:
    return time.monotonic() - _arrivals[sender] if sender in _arrivals else 0.0
