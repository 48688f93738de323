"""What the desk and the review share: signing in, and the pages' files."""

import asyncio
from dataclasses import dataclass

from aiohttp import web
from aiohttp.typedefs import Handler

from rasa_mvdb.desk.operators import SESSION_SECONDS, Operators, TooManyAttempts
from rasa_mvdb.desk.patient_page import PAGES
from rasa_mvdb.desk.requests import fields

_COOKIE = "mvdb_session"


@dataclass(frozen=True)
class SignIn:
    operators: Operators

    def app(self) -> web.Application:
        app = web.Application(middlewares=[_guard])
        app.add_routes(
            [
                web.post("/api/session", self._begin),
                web.delete("/api/session", self._end),
                web.static("/pages", PAGES),
            ]
        )
        return app

    def operator(self, request: web.Request, at_the_desk: bool = True) -> str:
        if name := self.operators.holder_of(request.cookies.get(_COOKIE, ""), at_the_desk):
            return name
        raise web.HTTPUnauthorized()

    async def _begin(self, request: web.Request) -> web.Response:
        name, password = await fields(request, "name", "password")
        try:
            token = await asyncio.to_thread(
                self.operators.sign_in, name, password, request.remote or ""
            )
        except TooManyAttempts:
            raise web.HTTPTooManyRequests() from None
        if not token:
            raise web.HTTPUnauthorized()
        response = web.json_response({})
        secure = request.headers.get("X-Forwarded-Proto", request.scheme) == "https"
        response.set_cookie(
            _COOKIE, token, max_age=SESSION_SECONDS, httponly=True, samesite="Strict", secure=secure
        )
        return response

    async def _end(self, request: web.Request) -> web.Response:
        self.operators.sign_out(request.cookies.get(_COOKIE, ""))
        return web.json_response({})


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    response = await handler(request)
    response.headers["Content-Security-Policy"] = "default-src 'self'; frame-ancestors 'none'"
    response.headers["Cache-Control"] = "no-store"
    return response
