import asyncio
import json
import time

import pytest
from aiohttp.test_utils import TestClient as Client
from aiohttp.test_utils import TestServer as Server
from aiohttp.test_utils import unused_port

from rasa_mvdb.desk.database import open_database
from rasa_mvdb.desk.operators import Operators
from rasa_mvdb.desk.queue import Queue
from rasa_mvdb.desk.rasa_client import RasaClient
from rasa_mvdb.desk.server import Desk
from rasa_mvdb.dialogue import webhook
from rasa_mvdb.dialogue.outbox import Outbox

HANDOFF = {"id": "1", "conversation_id": "a", "reason": "urgent", "category": "chest"}


@pytest.fixture
def desk(tmp_path):
    engine = open_database(f"sqlite:///{tmp_path}/desk.db")
    Operators(engine).add("one", "a long password")
    nowhere = RasaClient(f"http://127.0.0.1:{unused_port()}", "token")
    return Desk(Queue(engine), Operators(engine), nowhere, "secret")


def test_it_refuses_strangers_and_undoes_a_claim_that_rasa_missed(desk):
    async def visit():
        async with Client(Server(desk.app())) as client:
            body = json.dumps(HANDOFF | {"time": time.time(), "timeout": 600}).encode()
            answers = [
                await client.post("/handoffs", data=body, headers=webhook.signed(body, "guess")),
                await client.post("/handoffs", data=body, headers=webhook.signed(body, "secret")),
                await client.get("/api/conversation?id=a"),
                await client.get("/chat"),
                await client.post("/api/session", data={"name": "one"}),
                await client.post(
                    "/api/session", json={"name": "one", "password": "a long password"}
                ),
                await client.post("/api/conversation/take", json={"id": "a"}),
            ]
            return [answer.status for answer in answers], answers[1].headers[webhook.STAFFED_HEADER]

    assert asyncio.run(visit()) == ([401, 204, 401, 404, 400, 200, 502], "false")
    assert desk.queue.row("a")["state"] == "waiting"


def test_the_webhook_goes_through_the_https_proxy(monkeypatch):
    asked = []

    async def refuse(reader, writer):
        asked.append(await reader.readline())
        writer.close()

    async def post():
        async with await asyncio.start_server(refuse, "127.0.0.1") as proxy:
            address = f"127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
            for name in ("https_proxy", "no_proxy", "NO_PROXY"):
                monkeypatch.delenv(name, raising=False)
            monkeypatch.setenv("HTTPS_PROXY", f"http://{address}")
            monkeypatch.setenv(webhook.URL_VARIABLE, f"https://{address}/handoffs")
            monkeypatch.setenv(webhook.SECRET_VARIABLE, "secret")
            return await webhook.post_handoff(HANDOFF)

    assert "failure" in asyncio.run(post())
    assert asked[0].startswith(b"CONNECT 127.0.0.1:")


def test_the_outbox_leases_a_letter_and_gives_it_up_loudly(tmp_path, caplog):
    first, second = (Outbox(tmp_path / "outbox.db") for _ in range(2))
    first.put("1", {"text": "private"}, lifetime=0)
    [letter] = second.take_due(9)
    assert first.take_due(9) == []
    second.postpone(letter, "status 500")
    assert "Handoff 1 is GIVEN UP (status 500)" in caplog.text
    assert b"private" not in (tmp_path / "outbox.db").read_bytes()
