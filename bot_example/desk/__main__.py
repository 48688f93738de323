"""Starts the bot, its action server and the desk on loopback: `python -m desk`."""

import os
import secrets
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import click
from aiohttp import web

from desk.server import Desk
from rasa_mvdb.dialogue.webhook import SECRET_VARIABLE, URL_VARIABLE

HOST = "127.0.0.1"
# Rasa takes its token only as an argument, which other users of the machine could list.
RASA = (
    "import os, sys; from rasa.__main__ import main; "
    "sys.argv += ['--auth-token', os.environ['RASA_TOKEN']]; main()"
)


@click.command()
@click.option("--port", default=8000, show_default=True, help="Of the desk and the chat page.")
@click.option("--model", default="models", show_default=True)
@click.option("--rasa-python", default=sys.executable, help="The one with Rasa, if not this one.")
def main(port: int, model: str, rasa_python: str) -> None:
    """Run the example bot with an operator desk. Conversations last until it stops."""
    rasa_port, action_port = free_port(), free_port()
    desk = Desk(
        rasa_url=f"http://{HOST}:{rasa_port}",
        rasa_token=secrets.token_hex(16),
        desk_token=os.environ.get("DESK_TOKEN") or secrets.token_hex(16),
        webhook_secret=secrets.token_hex(16),
        database=sqlite3.connect(":memory:"),
    )
    environment = os.environ | {
        URL_VARIABLE: f"http://{HOST}:{port}/handoffs",
        SECRET_VARIABLE: desk.webhook_secret,
        "RASA_TOKEN": desk.rasa_token,
        "RASA_TELEMETRY_ENABLED": "false",
        "SANIC_HOST": HOST,
    }
    with ExitStack() as cleanup:
        endpoints = Path(cleanup.enter_context(tempfile.TemporaryDirectory()), "endpoints.yml")
        endpoints.write_text(f"action_endpoint:\n  url: http://{HOST}:{action_port}/webhook\n")
        rasa = ["-c", RASA, "run", "--enable-api", "-i", HOST, "--endpoints", str(endpoints)]
        commands = {
            action_port: ["-m", "rasa_sdk", "--actions", "actions"],
            rasa_port: [*rasa, "--model", model],
        }
        for service_port, command in commands.items():
            arguments = [rasa_python, *command, "--port", str(service_port)]
            service = cleanup.enter_context(subprocess.Popen(arguments, env=environment))
            cleanup.callback(service.terminate)
            wait_for(service, service_port)
        links = (
            f"Patient:  http://{HOST}:{port}/\n"
            f"Operator: http://{HOST}:{port}/pages/desk.html#{desk.desk_token}"
        )
        web.run_app(desk.app(), host=HOST, port=port, print=lambda _: click.echo(links))


def free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]


def wait_for(service: subprocess.Popen[bytes], port: int) -> None:
    while service.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex((HOST, port)) == 0:
                return
        time.sleep(0.2)
    raise click.ClickException("A server stopped while starting. Its message is above.")


if __name__ == "__main__":
    main()
