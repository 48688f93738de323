"""Receives handoffs, and serves the operators' page."""

import asyncio
import json
import logging
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass

from aiohttp import web
from sqlalchemy.exc import SQLAlchemyError

from rasa_mvdb.desk.operators import Operators
from rasa_mvdb.desk.patient_page import PAGES, PatientPage
from rasa_mvdb.desk.queue import Queue
from rasa_mvdb.desk.rasa_client import RasaClient
from rasa_mvdb.desk.requests import fields
from rasa_mvdb.desk.sign_in import SignIn
from rasa_mvdb.dialogue.state import RETURNED, TAKEN
from rasa_mvdb.dialogue.webhook import STAFFED_HEADER, is_authentic

logger = logging.getLogger(__name__)

NOTICES = {
    "zh": {"take": "工作人员已接入。", "close": "工作人员已离开，接下来由智能助手为您服务。"},
    "en": {
        "take": "A member of staff has joined.",
        "close": "Our staff have left, so you are talking to the bot again.",
    },
}
_BETWEEN_CHECKS = 0.2
"""Rasa answers these on the loop that serves patients, so they are spaced out."""


@dataclass(frozen=True)
class Desk:
    queue: Queue
    operators: Operators
    rasa: RasaClient
    secret: str
    language: str = "zh"
    keep_days: float = 30
    chat_page: bool = False

    def app(self) -> web.Application:
        app = SignIn(self.operators).app()
        app.cleanup_ctx.append(self._upkeep)
        app.add_routes(
            [
                web.get("/", self.page),
                web.post("/handoffs", self.receive),
                web.get("/api/queue", self.list_queue),
                web.get("/api/conversation", self.show),
                web.post("/api/conversation/{move:take|reply|close}", self.act),
                *(PatientPage(self.rasa).routes() if self.chat_page else []),
            ]
        )
        return app

    async def page(self, request: web.Request) -> web.FileResponse:
        return web.FileResponse(PAGES / "desk.html")

    async def receive(self, request: web.Request) -> web.Response:
        body = await request.read()
        if not is_authentic(request.headers, body, self.secret):
            raise web.HTTPUnauthorized()
        self.queue.receive(json.loads(body))
        return web.Response(
            status=204, headers={STAFFED_HEADER: json.dumps(self.operators.anyone_there())}
        )

    async def list_queue(self, request: web.Request) -> web.Response:
        return web.json_response({"me": self._operator(request), "rows": self.queue.rows()})

    async def show(self, request: web.Request) -> web.Response:
        operator, name = self._operator(request), request.query.get("id", "")
        if not self.queue.row(name):
            raise web.HTTPNotFound()
        messages = await self.rasa.messages(name)
        self.queue.note_down(operator, "read", name)
        self.queue.observe(name, messages, reader=operator)
        return web.json_response({"messages": messages, "record": self.queue.history(name)})

    async def act(self, request: web.Request) -> web.Response:
        operator, move = self._operator(request), request.match_info["move"]
        name, text, instead_of = await fields(request, "id", "text", "instead_of")
        if not (before := self.queue.row(name)):
            raise web.HTTPNotFound()
        if move == "reply" and not text.strip():
            raise web.HTTPBadRequest(text="The reply is empty.")
        if not self.queue.claim(name, operator, instead_of):
            raise web.HTTPConflict()
        notices, was_taken = NOTICES[self.language], before["state"] == TAKEN
        said = {
            "reply": text,
            "take": not was_taken and notices["take"],
            "close": was_taken and notices["close"],
        }
        try:
            await self.rasa.speak(name, RETURNED if move == "close" else TAKEN, said[move] or None)
        except web.HTTPException:
            self.queue.put_back(before)
            raise
        if move == "close":
            self.queue.close(name, before["raised"])
            self.queue.note_down(operator, "closed", name)
        elif not was_taken or before["operator"] != operator:
            self.queue.note_down(operator, "took", name)
        return web.json_response({})

    def _operator(self, request: web.Request) -> str:
        return SignIn(self.operators).operator(request)

    async def _upkeep(self, app: web.Application) -> AsyncIterator[None]:
        task = asyncio.create_task(self._keep_up())
        yield
        task.cancel()

    async def _keep_up(self) -> None:
        """Rasa tells nobody of a new message, so the open conversations are asked for in turn."""
        swept = 0.0
        while True:
            try:
                if time.time() > swept + 3600:
                    self.queue.forget_text(self.keep_days)
                    swept = time.time()
                if self.operators.anyone_there() and (name := self.queue.least_checked()):
                    self.queue.observe(name, [])  # One that fails must not hold up the rest.
                    since = time.time() - self.keep_days * 24 * 3600
                    self.queue.observe(
                        name, [m for m in await self.rasa.messages(name) if m["time"] > since]
                    )
            except (web.HTTPException, SQLAlchemyError) as error:
                logger.warning(
                    "The queue could not be brought up to date (%s).", type(error).__name__
                )
                await asyncio.sleep(5)
            await asyncio.sleep(_BETWEEN_CHECKS)
