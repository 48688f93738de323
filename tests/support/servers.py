"""Real servers on loopback: Rasa, its action server, and the desk."""

import asyncio
import json
import sqlite3
import subprocess
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import requests
from aiohttp import web

from desk.__main__ import free_port
from desk.server import Desk
from rasa_mvdb.dialogue.state import content_of, transcript
from training.servers import HOST, action_server, program, rasa_server

TOKEN, DESK_TOKEN, SECRET = "rasa-token", "desk-token", "webhook-secret"


def command(*arguments, folder, stdin=""):
    done = subprocess.run(
        [program(arguments[0]), *arguments[1:]],
        cwd=folder,
        input=stdin,
        text=True,
        capture_output=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.1)


class _NamesTheResponse(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"text": asked["response"]}).encode())


@contextmanager
def nlg_server():
    with HTTPServer((HOST, 0), _NamesTheResponse) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://{HOST}:{server.server_port}"
        server.shutdown()


class Clinic:
    """The example bot on an SQL tracker store, with a desk whose webhook can be made to fail."""

    def __init__(self, project, model):
        self.desk_port = free_port()
        self.desk_url = f"http://{HOST}:{self.desk_port}"
        self.faults, self.deliveries = [], []
        self.actions = action_server(project, f"{self.desk_url}/handoffs", SECRET)
        endpoints = project / f"endpoints-{self.desk_port}.yml"
        endpoints.write_text(
            f"action_endpoint: {{url: '{self.actions.url}/webhook'}}\n"
            f"tracker_store: {{type: SQL, dialect: sqlite, db: {self.desk_port}.db}}\n"
        )
        options = ["--enable-api", "--auth-token", TOKEN, "--endpoints", endpoints]
        self.rasa = rasa_server(model, project, *options)

    def __enter__(self):
        database = sqlite3.connect(":memory:", check_same_thread=False)
        app = Desk(self.rasa.url, TOKEN, DESK_TOKEN, SECRET, database).app()
        app.middlewares.append(self._misbehave)
        self._loop, self._runner = asyncio.new_event_loop(), web.AppRunner(app)
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._on_desk(self._runner.setup())
        self.open_desk()
        self.actions.start()
        self.rasa.start()
        return self

    def __exit__(self, *_):
        self.rasa.kill()
        self.actions.kill()
        self._on_desk(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)

    def open_desk(self):
        self._site = web.TCPSite(self._runner, HOST, self.desk_port)
        self._on_desk(self._site.start())

    def close_desk(self):
        self._on_desk(self._site.stop())

    def _on_desk(self, coroutine):
        asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    @web.middleware
    async def _misbehave(self, request, handler):
        """Takes the handoff, and then answers with the next of `faults`: the worst case."""
        response = await handler(request)
        if request.path == "/handoffs":
            self.deliveries.append(request.headers["Idempotency-Key"])
            fault = self.faults.pop(0) if self.faults else None
            if fault == "slow":
                await asyncio.sleep(3)
            elif fault:
                return web.Response(status=fault)
        return response

    def call(self, method, path, body=None, **query):
        response = requests.request(
            method, self.rasa.url + path, json=body, params={"token": TOKEN, **query}
        )
        response.raise_for_status()
        return response.json()

    def send(self, sender, text):
        return self.call("POST", "/webhooks/rest/webhook", {"sender": sender, "message": text})

    def tracker(self, sender):
        return self.call("GET", f"/conversations/{sender}/tracker", include_events="ALL")

    def spoken(self, sender):
        events = self.tracker(sender)["events"]
        return [e["metadata"].get("utter_action") for e in events if e["event"] == "bot"]

    def say(self, sender, text):
        """The names of the responses that a message gets, less `utter_`."""
        count = len(self.send(sender, text))
        return (
            [name.removeprefix("utter_") for name in self.spoken(sender)[-count:]] if count else []
        )

    def raised(self, sender):
        notes = map(content_of, self.tracker(sender)["events"])
        return [note["handoff"] for note in notes if "handoff" in note]

    def transcript(self, sender):
        return [(m["from"], m["text"]) for m in transcript(self.tracker(sender)["events"])]

    def desk(self, method, path="", text=""):
        headers = {"Authorization": f"Bearer {DESK_TOKEN}"}
        response = requests.request(
            method, f"{self.desk_url}/api/handoffs{path}", data=text.encode(), headers=headers
        )
        response.raise_for_status()
        return response

    def at_desk(self, sender):
        return [h for h in self.desk("GET").json() if h["conversation_id"] == sender]

    def operator(self, sender, move, text=""):
        self.desk("POST", f"/{self.at_desk(sender)[0]['id']}/{move}", text)
