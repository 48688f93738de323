"""Carries the outbox's handoffs to the action server, beside the conversations."""

import asyncio
import logging
import sqlite3
from contextlib import suppress

from rasa.utils.endpoints import EndpointConfig

from rasa_mvdb.dialogue.outbox import ATTEMPT_SECONDS, Letter, Outbox, outbox_path
from rasa_mvdb.dialogue.state import Json, content_of

logger = logging.getLogger(__name__)

_AT_A_TIME = 50
_IDLE_SECONDS = 0.2


class Courier:
    """There is one a process, since a model may be swapped while handoffs wait."""

    def __init__(self) -> None:
        self._endpoint: EndpointConfig | None = None
        self._rounds: asyncio.Task[None] | None = None
        self._attempts: set[asyncio.Task[None]] = set()
        self._waiting: dict[str, asyncio.Future[Json]] = {}

    def resume(self, endpoint: EndpointConfig) -> None:
        """Takes up what an earlier process left."""
        with suppress(RuntimeError):  # There is no event loop, so nothing is being served.
            if outbox_path().exists():
                self._start(endpoint)

    async def send(
        self, endpoint: EndpointConfig, name: str, call: Json, lifetime: float, patience: float
    ) -> Json | None:
        """The action's answer, if it comes within `patience` seconds. Retries go on regardless."""
        self._start(endpoint)
        answer = self._waiting[name] = asyncio.get_running_loop().create_future()
        self._outbox.put(name, call, lifetime)
        self._send_due()
        await asyncio.wait([answer], timeout=patience)
        self._waiting.pop(name, None)
        return answer.result() if answer.done() else None

    def _start(self, endpoint: EndpointConfig) -> None:
        loop, self._endpoint = asyncio.get_running_loop(), endpoint
        if not self._rounds or self._rounds.done():
            self._outbox = Outbox(outbox_path())
            self._rounds = loop.create_task(self._go_round())

    async def _go_round(self) -> None:
        while True:
            with suppress(sqlite3.OperationalError):  # Another worker has the file.
                self._send_due()
            await asyncio.sleep(_IDLE_SECONDS)

    def _send_due(self) -> None:
        for letter in self._outbox.take_due(max(_AT_A_TIME - len(self._attempts), 0)):
            self._attempts.add(attempt := asyncio.create_task(self._attempt(letter)))
            attempt.add_done_callback(self._attempts.discard)

    async def _attempt(self, letter: Letter) -> None:
        assert self._endpoint
        try:
            answer = await self._endpoint.request(json=letter.call, timeout=ATTEMPT_SECONDS)
            cause = receipt_of(answer).get("failure")
        except Exception as error:  # Its text may quote the call.
            cause = f"the action server: {type(error).__name__}"
        if cause:
            return self._outbox.postpone(letter, cause)
        self._outbox.remove(letter)
        if waiting := self._waiting.pop(letter.id, None):
            waiting.set_result(answer)


def receipt_of(answer: Json) -> Json:
    """What our action says of a delivery. A bot's own says nothing, and has thereby succeeded."""
    return next(filter(None, map(content_of, answer.get("events", []))), {})


courier = Courier()
