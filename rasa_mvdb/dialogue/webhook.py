"""Signs handoffs and posts them, and checks that signature at the other end."""

import asyncio
import hashlib
import hmac
import json
import os
import time
from collections.abc import Mapping

import aiohttp

from rasa_mvdb.dialogue.state import Json

URL_VARIABLE = "RASA_MVDB_WEBHOOK_URL"
SECRET_VARIABLE = "RASA_MVDB_WEBHOOK_SECRET"
STAFFED_HEADER = "X-Mvdb-Staffed"

_ATTEMPT_SECONDS = 5
_SIGNATURE_SECONDS = 300


async def post_handoff(payload: Json) -> Json:
    """Gives the `failure`, with no text or address in it, or whether the desk is `staffed`."""
    url, secret = os.environ.get(URL_VARIABLE), os.environ.get(SECRET_VARIABLE)
    if not url or not secret:
        return {"failure": f"set {URL_VARIABLE} and {SECRET_VARIABLE} for the action server"}
    body = json.dumps(payload).encode()
    headers = {"Content-Type": "application/json", "Idempotency-Key": payload["id"]}
    timeout = aiohttp.ClientTimeout(total=_ATTEMPT_SECONDS)
    try:
        # A proxy could read plain HTTP, and a redirect leads to an address that nobody chose.
        async with (
            aiohttp.ClientSession(timeout=timeout, trust_env=url.startswith("https:")) as session,
            session.post(
                url, data=body, headers=headers | signed(body, secret), allow_redirects=False
            ) as response,
        ):
            if not 200 <= response.status < 300:
                return {"failure": f"the webhook: status {response.status}"}
            return {"staffed": response.headers.get(STAFFED_HEADER) != "false"}
    except (aiohttp.ClientError, asyncio.TimeoutError) as error:
        return {"failure": f"the webhook: {type(error).__name__}"}


def signed(body: bytes, secret: str) -> dict[str, str]:
    timestamp = str(int(time.time()))
    return {"X-Mvdb-Timestamp": timestamp, "X-Mvdb-Signature": _signature(secret, timestamp, body)}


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
