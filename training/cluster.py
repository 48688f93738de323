"""Two Rasa servers on Redis and PostgreSQL: kills one under load, then swaps the other's model."""

import asyncio
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

import aiohttp
import click
from aiohttp import web
from aiohttp.test_utils import TestServer

from rasa_mvdb.dialogue.state import Json, content_of
from rasa_mvdb.dialogue.webhook import is_authentic
from training.data import write_yaml
from training.servers import HOST, Service, action_server, rasa_server

_EXAMPLE = Path(__file__).parents[1] / "bot_example"
_TOKEN, _SECRET = "cluster-token", "cluster-secret"
_CONVERSATIONS, _AT_A_TIME, _SWAPS = 60, 20, 10
# The second unknown message raises a handoff only if the first was remembered.
_SCRIPT = ("周末上班吗", "木星有几颗卫星", "怎么修自行车链条", "我爸胸口疼得直冒汗")
_REASONS = ["repeatedly_unknown", "urgent"]


@click.command()
@click.argument("model", type=click.Path(exists=True, resolve_path=True, path_type=Path))
def main(model: Path) -> None:
    """MODEL is the example bot's archive. redis-server, initdb and postgres must be on the PATH."""
    if missing := [p for p in ("redis-server", "initdb", "postgres") if not shutil.which(p)]:
        raise click.ClickException(f"put {' and '.join(missing)} on the PATH.")
    asyncio.run(_exercise(model))


async def _exercise(model: Path) -> None:
    delivered: set[str] = set()
    async with _desk(delivered) as webhook, aiohttp.ClientSession(raise_for_status=True) as session:
        with ExitStack() as stack:
            doomed, survivor = _start(stack, model, webhook)
            start = time.perf_counter()
            retries = await _converse(session, doomed, survivor)
            seconds = time.perf_counter() - start
            raised = [await _handoffs(session, survivor, n) for n in range(_CONVERSATIONS)]
            memory = [await _swap(session, survivor, model) for _ in range(_SWAPS)]
    ids = {handoff["id"] for own in raised for handoff in own}
    whole = sum([handoff["reason"] for handoff in own] == _REASONS for own in raised)
    click.echo(f"{len(_SCRIPT) * _CONVERSATIONS} messages in {seconds:.0f} s; {retries} cut off")
    click.echo(f"Conversations with both handoffs, once each: {whole} of {_CONVERSATIONS}")
    click.echo(f"Handoffs in trackers: {len(ids)}; at the desk: {len(delivered)}")
    click.echo(f"Memory after each swap, MB: {', '.join(f'{size:.0f}' for size in memory)}")
    if whole < _CONVERSATIONS or ids != delivered:
        raise click.ClickException("state or a handoff was lost.")


@asynccontextmanager
async def _desk(delivered: set[str]) -> AsyncIterator[str]:
    async def receive(request: web.Request) -> web.Response:
        if not is_authentic(request.headers, await request.read(), _SECRET):
            return web.Response(status=401)
        delivered.add(request.headers["Idempotency-Key"])
        return web.Response()

    app = web.Application()
    app.router.add_post("/", receive)
    async with TestServer(app, host=HOST) as server:
        yield str(server.make_url("/"))


def _start(stack: ExitStack, model: Path, webhook: str) -> list[Service]:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    shutil.copy(_EXAMPLE / "actions.py", folder)
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    if user:
        shutil.chown(folder, user)
    create = ["initdb", "-D", "database", "-U", "rasa", "-A", "trust", "-E", "UTF8"]
    subprocess.run(create, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)
    postgres, redis, actions = map(
        stack.enter_context,
        [
            Service(["postgres", "-D", "database", "-h", HOST, "-k", "", "-p"], folder, user),
            Service(["redis-server", "--bind", HOST, "--save", "", "--port"], folder),
            action_server(folder, webhook, _SECRET),
        ],
    )
    database = {"dialect": "postgresql", "db": "postgres", "username": "rasa"}
    endpoints = {
        "action_endpoint": {"url": f"{actions.url}/webhook"},
        "lock_store": {"type": "redis", "url": HOST, "port": redis.port},
        "tracker_store": {"type": "SQL", "url": HOST, "port": postgres.port, **database},
    }
    write_yaml(folder / "endpoints.yml", endpoints)
    options = "--enable-api", "--auth-token", _TOKEN
    servers = [rasa_server(model, folder, *options, TICKET_LOCK_LIFETIME="15") for _ in range(2)]
    return [stack.enter_context(server) for server in servers]


async def _converse(session: aiohttp.ClientSession, doomed: Service, survivor: Service) -> int:
    """Messages alternate between the servers, and a failed one is sent again, as by a proxy."""
    seats, answered, retries = asyncio.Semaphore(_AT_A_TIME), 0, 0

    async def talk(patient: int) -> None:
        nonlocal answered, retries
        async with seats:
            for turn, text in enumerate(_SCRIPT):
                alive = doomed.process.poll() is None
                try:
                    await _say(
                        session,
                        doomed if alive and (patient + turn) % 2 else survivor,
                        patient,
                        text,
                    )
                except aiohttp.ClientConnectionError:
                    retries += 1
                    await _say(session, survivor, patient, text)
                answered += 1
                if answered == len(_SCRIPT) * _CONVERSATIONS // 2:
                    doomed.kill()

    await asyncio.gather(*map(talk, range(_CONVERSATIONS)))
    return retries


async def _say(session: aiohttp.ClientSession, server: Service, patient: object, text: str) -> None:
    body = {"sender": f"patient-{patient}", "message": text}
    async with session.post(f"{server.url}/webhooks/rest/webhook", json=body) as response:
        await response.read()


async def _handoffs(session: aiohttp.ClientSession, server: Service, patient: int) -> list[Json]:
    url = f"{server.url}/conversations/patient-{patient}/tracker"
    async with session.get(url, params={"token": _TOKEN}) as response:
        notes = map(content_of, (await response.json())["events"])
        return [note["handoff"] for note in notes if "handoff" in note]


async def _swap(session: aiohttp.ClientSession, server: Service, model: Path) -> float:
    body = {"model_file": str(model)}
    async with session.put(f"{server.url}/model", params={"token": _TOKEN}, json=body):
        await _say(session, server, time.time(), _SCRIPT[0])
    return server.megabytes


if __name__ == "__main__":
    main()
