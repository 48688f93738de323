"""The reviewers' page."""

import time
from collections.abc import Callable

import regex
from aiohttp import web

from rasa_mvdb.desk.patient_page import PAGES
from rasa_mvdb.desk.requests import fields
from rasa_mvdb.desk.sign_in import SignIn
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.intents import OUT_OF_SCOPE
from rasa_mvdb.review.labels import EMERGENCY, SKIP, Label
from rasa_mvdb.review.pool import Pool, Question

_NEW_NAME = regex.compile(r"\p{L}[\p{L}\p{N}_]{1,59}")


class Review:
    def __init__(
        self,
        pool: Pool,
        intents: dict[str, str],
        model: str,
        sign_in: SignIn,
        save: Callable[[list[Label]], None],
    ) -> None:
        """`intents` have their descriptions. `save` gets all of this sitting's labels each time."""
        self._pool, self._intents, self._model = pool, intents, model
        self._sign_in, self._save = sign_in, save
        self._steps: list[list[Label]] = []

    def app(self) -> web.Application:
        app = self._sign_in.app()
        app.add_routes(
            [
                web.get("/", self.page),
                web.get("/api/review", self.show),
                web.post("/api/review/label", self.label),
                web.post("/api/review/undo", self.undo),
            ]
        )
        return app

    async def page(self, request: web.Request) -> web.FileResponse:
        return web.FileResponse(PAGES / "review.html")

    async def show(self, request: web.Request) -> web.Response:
        self._sign_in.operator(request, at_the_desk=False)
        labels, question = _joined(self._steps), self._question()
        added = {one.intent: "" for one in labels if _NEW_NAME.fullmatch(one.intent)}
        items = [
            {k: v for k, v in vars(item).items() if k not in ("vector", "score")}
            for item in (question.items if question else [])
        ]
        return web.json_response(
            {"items": items, "intents": added | self._intents, "done": len(labels)}
        )

    async def label(self, request: web.Request) -> web.Response:
        self._sign_in.operator(request, at_the_desk=False)
        text, intent, alone = await fields(request, "text", "intent", "alone")
        if not (
            intent in (*self._intents, EMERGENCY, SKIP, OUT_OF_SCOPE) or _NEW_NAME.fullmatch(intent)
        ):
            raise web.HTTPBadRequest(text="An intent's name has letters, digits and underscores.")
        # Another tab may have labelled it, and this key must not fall on the next message.
        if not (question := self._question()) or question.items[0].text != text:
            raise web.HTTPConflict()
        taught, now = intent in self._intents, time.time()
        step = [
            Label(
                i.text,
                intent,
                question.random,
                taught,
                i.answer,
                i.likeliest[0].partition("/")[0],
                i.urgent,
                self._model,
                now,
            )
            for i in question.items[: 1 if alone else None]
        ]
        return await self._keep([*self._steps, step], request)

    async def undo(self, request: web.Request) -> web.Response:
        self._sign_in.operator(request, at_the_desk=False)
        await fields(request)
        return await self._keep(self._steps[:-1], request)

    async def _keep(self, steps: list[list[Label]], request: web.Request) -> web.Response:
        try:
            self._save(_joined(steps))
        except MvdbError as error:
            raise web.HTTPInternalServerError(text=str(error)) from None
        self._steps = steps
        return await self.show(request)

    def _question(self) -> Question | None:
        return self._pool.next({one.text for one in _joined(self._steps)}, len(self._steps))


def _joined(steps: list[list[Label]]) -> list[Label]:
    return [label for step in steps for label in step]
