"""The desk's calls to Rasa's HTTP API."""

import asyncio
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import aiohttp
from aiohttp import web

from rasa_mvdb.dialogue.state import OPERATOR, Json, note, transcript

_TIMEOUT = aiohttp.ClientTimeout(total=15)
_PAGE_CHANNEL = "mvdb_web"


@dataclass(frozen=True)
class RasaClient:
    url: str
    token: str

    async def messages(self, conversation: str) -> list[Json]:
        tracker = await self._call("GET", _tracker_of(conversation), include_events="ALL")
        return transcript(tracker["events"])

    async def speak(self, conversation: str, status: str, text: str | None) -> None:
        """As an operator."""
        said = [{"event": "bot", "text": text, "metadata": {OPERATOR: True}}] if text else []
        options = {
            "execute_side_effects": "true",
            "output_channel": "latest",
            "include_events": "NONE",
        }
        await self._call(
            "POST", f"{_tracker_of(conversation)}/events", [note(status=status), *said], **options
        )

    async def ask(self, conversation: str, text: str) -> None:
        """As a patient, on a page that reads the tracker and so misses nothing."""
        message = {"sender": conversation, "message": text, "input_channel": _PAGE_CHANNEL}
        await self._call("POST", "/webhooks/rest/webhook", message)

    async def _call(self, method: str, path: str, body: object = None, **query: str) -> Any:
        try:
            async with aiohttp.request(
                method,
                self.url.rstrip("/") + path,
                params={**query, "token": self.token},
                json=body,
                timeout=_TIMEOUT,
                raise_for_status=True,
            ) as response:
                return await response.json()
        except (aiohttp.ClientError, asyncio.TimeoutError):
            # Not passed on, since the error quotes the address and its token.
            raise web.HTTPBadGateway(text="Rasa did not answer.") from None


def _tracker_of(conversation: str) -> str:
    return f"/conversations/{quote(conversation, safe='')}/tracker"
