"""Signs handoffs and posts them, and checks that signature at the other end."""

import asyncio
import hashlib
import hmac
import json
import logging
import os
import time
from collections.abc import Mapping

import aiohttp

from rasa_mvdb.dialogue.state import Json

logger = logging.getLogger(__name__)

URL_VARIABLE = "RASA_MVDB_WEBHOOK_URL"
SECRET_VARIABLE = "RASA_MVDB_WEBHOOK_SECRET"

# The patient waits for all attempts, so they are few and short.
_PAUSES = (0, 0.25, 0.75)
_ATTEMPT_SECONDS = 2
_WORTH_RETRYING = (408, 429)
_SIGNATURE_SECONDS = 300


async def post_handoff(payload: Json) -> bool:
    """Whether the webhook accepted it. Logs name the handoff's id, and no text or address."""
    url, secret = os.environ.get(URL_VARIABLE), os.environ.get(SECRET_VARIABLE)
    if not url or not secret:
        logger.error("Set %s and %s for the action server.", URL_VARIABLE, SECRET_VARIABLE)
        return False
    body = json.dumps(payload).encode()
    timeout = aiohttp.ClientTimeout(total=_ATTEMPT_SECONDS)
    async with aiohttp.ClientSession(timeout=timeout) as session:
        for pause in _PAUSES:
            await asyncio.sleep(pause)
            timestamp = str(int(time.time()))
            headers = {
                "Content-Type": "application/json",
                "Idempotency-Key": payload["id"],
                "X-Mvdb-Timestamp": timestamp,
                "X-Mvdb-Signature": _signature(secret, timestamp, body),
            }
            try:
                # A redirect would send the patient's data to an address that nobody chose.
                request = session.post(url, data=body, headers=headers, allow_redirects=False)
                async with request as response:
                    if 200 <= response.status < 300:
                        return True
                    failure = f"status {response.status}"
                    if response.status < 500 and response.status not in _WORTH_RETRYING:
                        break
            except (aiohttp.ClientError, asyncio.TimeoutError) as error:
                failure = type(error).__name__
    logger.error("Handoff %s was not delivered (%s).", payload["id"], failure)
    return False


def is_authentic(headers: Mapping[str, str], body: bytes, secret: str) -> bool:
    """For a receiver: whether a request was signed with `secret` in the last five minutes."""
    timestamp = headers.get("X-Mvdb-Timestamp", "")
    given = headers.get("X-Mvdb-Signature", "")
    return (
        (timestamp + given).isascii()
        and hmac.compare_digest(given, _signature(secret, timestamp, body))
        and abs(time.time() - int(timestamp)) < _SIGNATURE_SECONDS
    )


def _signature(secret: str, timestamp: str, body: bytes) -> str:
    signed = timestamp.encode() + b"." + body
    return "sha256=" + hmac.new(secret.encode(), signed, hashlib.sha256).hexdigest()
