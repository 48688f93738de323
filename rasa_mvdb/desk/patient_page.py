"""A chat page for patients, for a bot that has no front end of its own."""

import re
import secrets
from dataclasses import dataclass
from pathlib import Path

from aiohttp import web

from rasa_mvdb.desk.rasa_client import RasaClient
from rasa_mvdb.desk.requests import fields

PAGES = Path(__file__).with_name("pages")


@dataclass(frozen=True)
class PatientPage:
    rasa: RasaClient

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/chat", self.page),
            web.get("/chat/messages", self.read),
            web.post("/chat/messages", self.send),
        ]

    async def page(self, request: web.Request) -> web.FileResponse:
        page = web.FileResponse(PAGES / "chat.html")
        if "patient" not in request.cookies:
            page.set_cookie("patient", secrets.token_hex(16), httponly=True, samesite="Lax")
        return page

    async def read(self, request: web.Request) -> web.Response:
        return web.json_response(await self.rasa.messages(_patient(request)))

    async def send(self, request: web.Request) -> web.Response:
        [text] = await fields(request, "text")
        await self.rasa.ask(_patient(request), text)
        return web.json_response({})


def _patient(request: web.Request) -> str:
    """The cookie is the conversation's only key, so only a long random one will do."""
    cookie = request.cookies.get("patient", "")
    if not re.fullmatch(r"[0-9a-f]{32}", cookie):
        raise web.HTTPUnauthorized()
    return f"web-{cookie}"
