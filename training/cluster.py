"""Emergencies on PostgreSQL and Redis, while the desk, the action server and Rasa are killed."""

import asyncio
import os
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import aiohttp
import click
import numpy as np
from sqlalchemy.engine import Engine

from rasa_mvdb.desk.database import handoffs, open_database
from rasa_mvdb.desk.operators import Operators
from training.data import write_yaml
from training.servers import HOST, Service, action_server, copy_example_bot, program, rasa_server

_TOKEN, _SECRET = "cluster-token", "cluster-secret"
_CONVERSATIONS, _SECONDS_APART, _SECONDS_DOWN = 200, 0.4, 8
_QUESTION, _EMERGENCY = "周末上班吗", "我爸胸口疼得直冒汗"
_LONGEST_REPLY, _SETTLING = 2, 60


@click.command()
@click.argument("model", type=click.Path(exists=True, resolve_path=True, path_type=Path))
def main(model: Path) -> None:
    """MODEL is the example bot's archive. redis-server, initdb and postgres must be on the PATH."""
    if missing := [p for p in ("redis-server", "initdb", "postgres") if not shutil.which(p)]:
        raise click.ClickException(f"put {' and '.join(missing)} on the PATH.")
    with ExitStack() as stack:
        victims, engine = _start(stack, model)
        waits, resent = asyncio.run(_converse(victims))
        deadline = time.monotonic() + _SETTLING
        while len(arrived := _arrivals(engine)) < _CONVERSATIONS and time.monotonic() < deadline:
            time.sleep(1)
    once = sum(count == 1 for count in arrived.values())
    click.echo(f"Emergencies at the desk exactly once: {once} of {_CONVERSATIONS}")
    click.echo(f"Messages that found Rasa down, and were sent again: {resent}")
    click.echo(f"Replies, s: median {np.median(waits):.2f}, longest {max(waits):.2f}")
    if once < _CONVERSATIONS or max(waits) > _LONGEST_REPLY:
        raise click.ClickException("an emergency was lost, doubled or answered late.")


def _start(stack: ExitStack, model: Path) -> tuple[list[Service], Engine]:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    bot = copy_example_bot(folder / "bot")
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    if user:
        shutil.chown(folder, user)
    create = ["initdb", "-D", "database", "-U", "rasa", "-A", "trust", "-E", "UTF8"]
    subprocess.run(create, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)
    postgres = Service(["postgres", "-D", "database", "-h", HOST, "-k", "", "-p"], folder, user)
    redis = Service(["redis-server", "--bind", HOST, "--save", "", "--port"], folder)
    for service in (postgres, redis):
        stack.enter_context(service)
    time.sleep(1)  # PostgreSQL listens a moment before it serves.
    url = f"postgresql://rasa@{HOST}:{postgres.port}/postgres"
    Operators(engine := open_database(url)).add("operator", _SECRET)
    stack.callback(engine.dispose)  # PostgreSQL stops only once its clients have left.

    rasa = rasa_server(model, bot, "--enable-api", "--auth-token", _TOKEN, TICKET_LOCK_LIFETIME="5")
    command = [program("rasa-mvdb", ".venv"), "desk", "--database", url, "--rasa-url", rasa.url]
    secrets = {"RASA_MVDB_WEBHOOK_SECRET": _SECRET, "RASA_MVDB_RASA_TOKEN": _TOKEN}
    desk = Service([*command, "--port"], bot, None, **secrets)
    actions = action_server(bot, f"{desk.url}/handoffs", _SECRET)
    database = {"dialect": "postgresql", "db": "postgres", "username": "rasa"}
    endpoints = {
        "action_endpoint": {"url": f"{actions.url}/webhook"},
        "lock_store": {"type": "redis", "url": HOST, "port": redis.port},
        "tracker_store": {"type": "SQL", "url": HOST, "port": postgres.port, **database},
    }
    write_yaml(bot / "endpoints.yml", endpoints)
    return [stack.enter_context(service) for service in (desk, actions, rasa)], engine


async def _converse(victims: list[Service]) -> tuple[list[float], int]:
    """Patients come at a steady pace while Rasa is up. One who was cut off sends again."""
    rasa, is_up, resent = victims[-1], asyncio.Event(), 0
    is_up.set()

    async def say(patient: int, text: str) -> float:
        nonlocal resent
        while True:
            await is_up.wait()
            start, body = time.perf_counter(), {"sender": f"patient-{patient}", "message": text}
            try:
                async with aiohttp.request(
                    "POST", f"{rasa.url}/webhooks/rest/webhook", json=body
                ) as response:
                    if text == _EMERGENCY and "120" not in (await response.json())[0]["text"]:
                        raise click.ClickException("an emergency got another reply.")
                return time.perf_counter() - start
            except aiohttp.ClientError:
                resent += 1

    async def talk(patient: int) -> float:
        await say(patient, _QUESTION)
        return await say(patient, _EMERGENCY)

    async def outage(service: Service) -> None:
        if service is rasa:
            is_up.clear()
        service.kill()
        await asyncio.sleep(_SECONDS_DOWN)
        await asyncio.to_thread(service.start)
        if service is rasa:
            is_up.set()

    # Rasa dies while the action server is still down, so that its outbox is full.
    schedule = dict(zip((40, 100, 115), victims, strict=True))
    async with asyncio.TaskGroup() as group:
        talks = []
        for patient in range(_CONVERSATIONS):
            await is_up.wait()
            talks.append(group.create_task(talk(patient)))
            await asyncio.sleep(_SECONDS_APART)
            if patient in schedule:
                group.create_task(outage(schedule[patient]))
    return [task.result() for task in talks], resent


def _arrivals(engine: Engine) -> Counter[str]:
    with engine.begin() as database:
        return Counter(row.conversation for row in database.execute(handoffs.select()))


if __name__ == "__main__":
    main()
