"""`rasa-mvdb desk` and `rasa-mvdb operator`."""

import os

import click
from aiohttp import web
from sqlalchemy.engine import Engine

from rasa_mvdb.desk.database import open_database
from rasa_mvdb.desk.operators import Operators
from rasa_mvdb.desk.queue import Queue
from rasa_mvdb.desk.rasa_client import RasaClient
from rasa_mvdb.desk.server import Desk
from rasa_mvdb.dialogue.webhook import SECRET_VARIABLE
from rasa_mvdb.errors import MvdbError

TOKEN_VARIABLE = "RASA_MVDB_RASA_TOKEN"


def serve(
    host: str,
    port: int,
    database: str,
    rasa_url: str,
    language: str,
    keep_days: float,
    chat_page: bool,
) -> None:
    # From the environment, since anyone on the machine can list a command's arguments.
    secret, token = os.environ.get(SECRET_VARIABLE), os.environ.get(TOKEN_VARIABLE)
    if not (secret and token):
        raise MvdbError(
            f"set {SECRET_VARIABLE} as for the action server, "
            f"and {TOKEN_VARIABLE} to Rasa's --auth-token."
        )
    engine = open_database(database)
    operators = known_operators(engine)
    desk = Desk(
        Queue(engine),
        operators,
        RasaClient(rasa_url, token),
        secret,
        language,
        keep_days,
        chat_page,
    )
    links = (
        f"Operators: http://{host}:{port}/" + f"\nPatients:  http://{host}:{port}/chat" * chat_page
    )
    listen(desk.app(), host, port, links)


def known_operators(engine: Engine) -> Operators:
    if not (operators := Operators(engine)).names():
        raise MvdbError("nobody could sign in. First run `rasa-mvdb operator NAME`.")
    return operators


def listen(app: web.Application, host: str, port: int, links: str) -> None:
    try:
        web.run_app(app, host=host, port=port, print=lambda _: click.echo(links))
    except OSError as error:
        raise MvdbError(f"cannot listen on {host}:{port} ({error.strerror}).") from None


def change_operator(name: str, database: str, remove: bool) -> None:
    operators = Operators(open_database(database))
    if not remove:
        operators.add(name, click.prompt("Password", hide_input=True, confirmation_prompt=True))
    elif not operators.remove(name):
        raise MvdbError(f"there is no operator '{name}'.")
    click.echo(f"{name} {'is removed' if remove else 'can sign in'}.")
