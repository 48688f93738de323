"""Real servers on loopback: Rasa, its action server, and the desk."""

import asyncio
import json
import subprocess
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import requests
from aiohttp import web
from aiohttp.test_utils import unused_port

from rasa_mvdb.desk.database import handoffs, open_database
from rasa_mvdb.desk.operators import Operators
from rasa_mvdb.desk.queue import Queue
from rasa_mvdb.desk.rasa_client import RasaClient
from rasa_mvdb.desk.server import Desk
from rasa_mvdb.dialogue.state import content_of, transcript
from training.servers import HOST, action_server, program, rasa_server

TOKEN, PASSWORD, SECRET = "rasa-token", "a long password", "webhook-secret"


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


def make_desk(url, rasa_url="http://127.0.0.1:9", **options):
    engine = open_database(url)
    desk = Desk(Queue(engine), Operators(engine), RasaClient(rasa_url, TOKEN), SECRET, **options)
    desk.operators.add("first", PASSWORD)
    return desk


class Clinic:
    """The example bot on an SQL tracker store, with a desk whose webhook can be made to fail."""

    def __init__(self, project, model):
        self.desk_port = port = unused_port()
        self.desk_url = f"http://{HOST}:{port}"
        self.faults, self.deliveries, self.called_back = [], [], []
        self.actions = action_server(project, f"{self.desk_url}/handoffs", SECRET)
        endpoints, credentials = project / f"endpoints-{port}.yml", project / f"channels-{port}.yml"
        endpoints.write_text(
            f"action_endpoint: {{url: '{self.actions.url}/webhook'}}\n"
            f"tracker_store: {{type: SQL, dialect: sqlite, db: {port}.db}}\n"
        )
        credentials.write_text(f"rest:\nsocketio:\ncallback: {{url: '{self.desk_url}/callback'}}")
        options = ["--enable-api", "--auth-token", TOKEN, "--endpoints", endpoints]
        outbox = {"RASA_MVDB_OUTBOX": f"outbox-{port}.db"}
        self.rasa = rasa_server(model, project, *options, "--credentials", credentials, **outbox)
        self.database = f"sqlite:///{project}/desk-{port}.db"
        self.desk = make_desk(self.database, self.rasa.url, chat_page=True)
        self.sign_in()

    def sign_in(self):
        self.session = self.desk.operators.sign_in("first", PASSWORD, HOST)

    def __enter__(self):
        app = self.desk.app()
        app.middlewares.append(self._misbehave)
        app.router.add_post("/callback", self._called_back)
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

    async def _called_back(self, request):
        self.called_back.append(await request.json())
        return web.json_response({})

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

    def send(self, sender, text, channel="page", **more):
        """By default, as a page that reads the tracker."""
        self.desk.operators.holder_of(self.session)  # As an open desk page does.
        message = {"sender": sender, "message": text, "input_channel": channel, **more}
        return self.call("POST", "/webhooks/rest/webhook", message)

    def tracker(self, sender):
        return self.call("GET", f"/conversations/{sender}/tracker", include_events="ALL")

    def spoken(self, sender):
        events = self.tracker(sender)["events"]
        return [e["metadata"].get("utter_action") for e in events if e["event"] == "bot"]

    def say(self, sender, text, channel="page"):
        """The names of the responses that a message gets, less `utter_`."""
        count = len(self.send(sender, text, channel))
        return (
            [name.removeprefix("utter_") for name in self.spoken(sender)[-count:]] if count else []
        )

    def raised(self, sender):
        notes = map(content_of, self.tracker(sender)["events"])
        return [note["handoff"] for note in notes if "handoff" in note]

    def transcript(self, sender):
        return [(m["from"], m["text"]) for m in transcript(self.tracker(sender)["events"])]

    def at_desk(self, sender):
        """Latest first."""
        query = handoffs.select().filter_by(conversation=sender).order_by(handoffs.c.time.desc())
        with open_database(self.database).begin() as database:
            return [json.loads(row.payload) for row in database.execute(query)]

    def operator(self, sender, move, text=""):
        url, cookies = f"{self.desk_url}/api/conversation/{move}", {"mvdb_session": self.session}
        requests.post(url, json={"id": sender, "text": text}, cookies=cookies).raise_for_status()
