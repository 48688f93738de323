"""Receives handoffs, and relays the operator's and the patient's pages to Rasa."""

import hmac
import json
import re
import secrets
import sqlite3
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

import aiohttp
from aiohttp import web
from aiohttp.typedefs import Handler

from rasa_mvdb.dialogue.state import RETURNED, TAKEN, Json, note, read_state, transcript
from rasa_mvdb.dialogue.webhook import is_authentic

PAGES = Path(__file__).parent / "pages"
JOINED = "工作人员已接入。"
HANDED_BACK = "工作人员已离开，接下来由智能助手为您服务。"


@dataclass(frozen=True)
class Desk:
    rasa_url: str
    rasa_token: str
    desk_token: str
    webhook_secret: str
    database: sqlite3.Connection

    def app(self) -> web.Application:
        self.database.execute("create table if not exists handoffs (id primary key, payload)")
        app = web.Application(middlewares=[self.guard])
        app.add_routes(
            [
                web.get("/", self.chat_page),
                web.get("/chat", self.read_chat),
                web.post("/chat", self.send_chat),
                web.post("/handoffs", self.receive),
                web.get("/api/handoffs", self.list_handoffs),
                web.get("/api/handoffs/{id}", self.show),
                web.post("/api/handoffs/{id}/{move:take|reply|return}", self.act),
                web.static("/pages", PAGES),
            ]
        )
        return app

    @web.middleware
    async def guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        given = request.headers.get("Authorization", "").encode(errors="replace")
        allowed = hmac.compare_digest(given, f"Bearer {self.desk_token}".encode())
        if request.path.startswith("/api/") and not allowed:
            raise web.HTTPUnauthorized()
        response = await handler(request)
        response.headers["Content-Security-Policy"] = "default-src 'self'; frame-ancestors 'none'"
        response.headers["Cache-Control"] = "no-store"
        return response

    async def receive(self, request: web.Request) -> web.Response:
        body = await request.read()
        if not is_authentic(request.headers, body, self.webhook_secret):
            raise web.HTTPUnauthorized()
        with self.database:  # A retry has the same id, and changes nothing.
            row = json.loads(body)["id"], body.decode()
            self.database.execute("insert or ignore into handoffs values (?, ?)", row)
        return web.Response(status=204)

    async def list_handoffs(self, request: web.Request) -> web.Response:
        rows = self.database.execute("select payload from handoffs order by rowid desc limit 200")
        return web.json_response([json.loads(payload) for (payload,) in rows])

    async def show(self, request: web.Request) -> web.Response:
        events = await self.events(self.conversation_of(request))
        status = read_state(events).status
        return web.json_response({"status": status, "messages": transcript(events)})

    async def act(self, request: web.Request) -> web.Response:
        move = request.match_info["move"]
        text = {"take": JOINED, "return": HANDED_BACK}.get(move) or await text_of(request)
        events = [
            note(status=RETURNED if move == "return" else TAKEN),
            {"event": "bot", "text": text, "metadata": {"mvdb_operator": True}},
        ]
        path = f"/conversations/{quote(self.conversation_of(request), safe='')}/tracker/events"
        await self.rasa("POST", path, events, execute_side_effects="true", output_channel="latest")
        return web.Response(status=204)

    async def chat_page(self, request: web.Request) -> web.FileResponse:
        page = web.FileResponse(PAGES / "chat.html")
        if "patient" not in request.cookies:
            page.set_cookie("patient", secrets.token_hex(16), httponly=True, samesite="Strict")
        return page

    async def read_chat(self, request: web.Request) -> web.Response:
        return web.json_response({"messages": transcript(await self.events(patient_of(request)))})

    async def send_chat(self, request: web.Request) -> web.Response:
        message = {"sender": patient_of(request), "message": await text_of(request)}
        await self.rasa("POST", "/webhooks/rest/webhook", message)
        return web.Response(status=204)

    def conversation_of(self, request: web.Request) -> str:
        query = "select payload from handoffs where id = ?"
        if row := self.database.execute(query, [request.match_info["id"]]).fetchone():
            return json.loads(row[0])["conversation_id"]
        raise web.HTTPNotFound()

    async def events(self, conversation: str) -> list[Json]:
        path = f"/conversations/{quote(conversation, safe='')}/tracker"
        return (await self.rasa("GET", path, include_events="ALL"))["events"]

    async def rasa(self, method: str, path: str, body: object = None, **query: str) -> Any:
        url, params = self.rasa_url + path, {**query, "token": self.rasa_token}
        try:
            call = aiohttp.request(method, url, params=params, json=body, raise_for_status=True)
            async with call as response:
                return await response.json()
        except aiohttp.ClientError:
            # Not passed on, since the error quotes the address and its token.
            raise web.HTTPBadGateway(text="Rasa did not answer.") from None


def patient_of(request: web.Request) -> str:
    """The cookie is the conversation's only key, so only a long random one will do."""
    cookie = request.cookies.get("patient", "")
    if not re.fullmatch(r"[0-9a-f]{32}", cookie):
        raise web.HTTPUnauthorized()
    return f"web-{cookie}"


async def text_of(request: web.Request) -> str:
    if text := (await request.read()).decode(errors="replace").strip():
        return text
    raise web.HTTPBadRequest(text="The message is empty.")
