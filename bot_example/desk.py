"""Starts the bot, its action server and the desk on loopback: `python -m desk`."""

import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import click

from rasa_mvdb.cli.desk import TOKEN_VARIABLE, serve
from rasa_mvdb.desk.database import open_database
from rasa_mvdb.desk.operators import Operators
from rasa_mvdb.dialogue.webhook import SECRET_VARIABLE, URL_VARIABLE

HOST = "127.0.0.1"
# Rasa takes its token only as an argument, which other users of the machine could list.
RASA = (
    "import os, sys; from rasa.__main__ import main; "
    f"sys.argv += ['--auth-token', os.environ['{TOKEN_VARIABLE}']]; main()"
)
DATABASE = "sqlite:///desk.db"
OPERATOR = "admin"


@click.command()
@click.option("--port", default=8000, show_default=True, help="Of the desk and the chat page.")
@click.option("--model", default="models", show_default=True)
@click.option("--rasa-python", default=sys.executable, help="The one with Rasa, if not this one.")
def main(port: int, model: str, rasa_python: str) -> None:
    """Run the example bot with an operator desk."""
    operators = Operators(open_database(DATABASE))
    if not operators.names():
        operators.add(OPERATOR, password := secrets.token_urlsafe(9))
        click.echo(f"Sign in as {OPERATOR} with {password}, which is shown only now.")
    rasa_port, action_port = free_port(), free_port()
    os.environ.update(
        {
            URL_VARIABLE: f"http://{HOST}:{port}/handoffs",
            SECRET_VARIABLE: secrets.token_hex(16),
            TOKEN_VARIABLE: secrets.token_hex(16),
            "RASA_TELEMETRY_ENABLED": "false",
            "SANIC_HOST": HOST,
        }
    )
    with ExitStack() as cleanup:
        endpoints = Path(cleanup.enter_context(tempfile.TemporaryDirectory()), "endpoints.yml")
        Path("conversations.db").touch(mode=0o600)
        endpoints.write_text(
            f"action_endpoint: {{url: 'http://{HOST}:{action_port}/webhook'}}\n"
            "tracker_store: {type: SQL, dialect: sqlite, db: conversations.db}\n"
        )
        rasa = ["-c", RASA, "run", "--enable-api", "-i", HOST, "--endpoints", str(endpoints)]
        commands = {
            action_port: ["-m", "rasa_sdk", "--actions", "actions"],
            rasa_port: [*rasa, "--model", model],
        }
        for service_port, command in commands.items():
            arguments = [rasa_python, *command, "--port", str(service_port)]
            service = cleanup.enter_context(subprocess.Popen(arguments))
            cleanup.callback(service.terminate)
            wait_for(service, service_port)
        serve(
            HOST, port, DATABASE, f"http://{HOST}:{rasa_port}", "zh", keep_days=30, chat_page=True
        )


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
