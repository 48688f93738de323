"""The command line. A command's module is imported late, so that `--help` is instant."""

import io
import logging
import os
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from rasa_mvdb.errors import MvdbError, naming_missing_libraries

_ANY = click.Path(path_type=Path)
_EXISTING = click.Path(exists=True, path_type=Path)
_SHARE = click.FloatRange(0, 1)


def _path(*names: str, default: str, help: str) -> Callable[..., Any]:
    return click.option(*names, type=_ANY, default=default, show_default=True, help=help)


model = _path("--model", "-m", default="models", help="An archive, or a folder's latest.")
config = _path("--config", "-c", default="config.yml", help="The bot's configuration.")
nlu = _path("--nlu", "-u", default="data", help="The bot's NLU data: a file or a folder.")
endpoints = _path("--endpoints", default="endpoints.yml", help="Names the tracker store.")
since = click.option("--since", type=click.DateTime(["%Y-%m-%d"]), help="The first day to read.")
labels = _path("--labels", default="reviewed.json", help="What reviewers have decided.")
domain = _path("--domain", "-d", default="domain.yml", help="A file or a folder.")
messages = click.option(
    "--messages", type=_EXISTING, help="Read this text file instead, a message a line."
)
encoding = click.option("--encoding", default="utf-8", show_default=True, help="Of that file.")
host = click.option("--host", default="127.0.0.1", show_default=True)
graph_encoding = click.option("--encoding", default="utf-8", show_default=True, help="Of --graph.")
limit = click.option("--limit", type=click.IntRange(1), default=15, help="Rows shown in a table.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            with naming_missing_libraries("this command"):
                return super().invoke(ctx)
        except MvdbError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rasa-mvdb")
def main() -> None:
    """Tools for bots that use rasa_mvdb."""
    # Importing Rasa otherwise fills the screen with other libraries' notices.
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    os.environ.setdefault("RASA_TELEMETRY_ENABLED", "false")
    logging.captureWarnings(True)
    logging.getLogger("py.warnings").setLevel(logging.ERROR)
    if isinstance(sys.stdout, io.TextIOWrapper):  # Its encoding may have no Chinese.
        sys.stdout.reconfigure(errors="backslashreplace")


def _report(command: str, as_json: bool, limit: int | None = 15, **options: Any) -> None:
    """The command's module has `run`, which gives JSON values, and `show`, which prints them."""
    from rasa_mvdb.cli.output import print_json

    with redirect_stdout(sys.stderr):  # Rasa prints its notices.
        module = import_module(f"rasa_mvdb.cli.{command}")
        report = module.run(**options)
    if as_json:
        print_json(report)
    else:
        module.show(report, limit)
    if report.get("failed"):
        raise click.ClickException("\n".join(report["failed"]))


@main.command()
@config
@click.option("--domain", "-d", type=_EXISTING, help="A file or a folder.  [default: domain.yml]")
@_path("--data", "--nlu", "-u", "data", default="data", help="The NLU data and rules.")
@click.option("--graph", type=_EXISTING, help="A knowledge graph's triples, if you have one.")
@graph_encoding
@click.option("--shadow", is_flag=True, help="Only record verdicts, and change no reply.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask before writing.")
@as_json
def init(**options: Any) -> None:
    """Add rasa_mvdb to the bot in this folder, or write an example bot into an empty one."""
    from rasa_mvdb.cli.init import propose

    propose(**options)


@main.command()
@model
@click.option(
    "--nlu",
    "-u",
    type=_EXISTING,
    help="Labelled messages in Rasa's NLU format. Intents the model never saw count as unknown.",
)
@click.option(
    "--leave-intents-out",
    is_flag=True,
    help="With no unknown examples: train --config on --nlu (or data) three times, each time "
    "without a third of the intents.",
)
@config
@click.option("--baseline", type=_EXISTING, help="Any Rasa model, to compare with.")
@_path("--out", default="results", help="The folder for mvdb_report.html.")
@click.option("--max-false-rejection", type=_SHARE, help="Fail if more valid ones are rejected.")
@click.option("--min-unknown-rejected", type=_SHARE, help="Fail if fewer unknown ones are.")
@click.option("--min-f1", type=_SHARE, help="Fail if macro-F1 is lower.")
@click.option("--max-worse", type=click.IntRange(0), help="Fail if more changed for the worse.")
@limit
@as_json
def evaluate(**options: Any) -> None:
    """Measure how well a model answers what it was taught and rejects the rest."""
    _report("evaluate", **options)


@main.command()
@click.argument("text")
@model
@nlu
@as_json
def explain(**options: Any) -> None:
    """Show why a message is answered or rejected."""
    _report("explain", **options)


@main.command()
@click.argument("file", type=_EXISTING)
@config
@encoding
@click.option("--limit", type=click.IntRange(1), help="Rows shown in a table.  [default: all]")
@as_json
def screen(**options: Any) -> None:
    """Score a table of messages for emergencies, and list the misses and false alarms."""
    _report("screen", **options)


@main.command()
@nlu
@config
@domain
@limit
@as_json
def audit(**options: Any) -> None:
    """Check a bot before it goes live, and find faults in its examples. It changes no file."""
    _report("audit", **options)


@main.command()
@model
@endpoints
@messages
@encoding
@since
@_path("--out", default="results/discovered.yml", help="The draft NLU file to write.")
@click.option("--force", is_flag=True, help="Replace that file if it exists.")
@click.option("--clusters", type=click.IntRange(1), help="How many.  [default: as fits best]")
@click.option("--min-size", type=click.IntRange(1), default=3, help="Of a candidate intent.")
@click.option("--mask/--no-mask", default=True, help="Hide numbers, names and addresses.")
@limit
@as_json
def discover(**options: Any) -> None:
    """Cluster rejected messages into a draft of new intents."""
    _report("discover", **options)


@main.command()
@endpoints
@since
@click.option("--timezone", help="The zone of the days.  [default: this machine's]")
@labels
@as_json
def stats(**options: Any) -> None:
    """Show rejection, urgent and handoff rates by day and model."""
    _report("stats", **options)


@main.command()
@click.argument("entity", required=False)
@config
@click.option("--graph", type=_EXISTING, help="Read these triples instead of the config's.")
@graph_encoding
@nlu
@limit
@as_json
def graph(**options: Any) -> None:
    """Show a graph's statistics and coverage, or one entity's neighbours."""
    _report("graph", **options)


@main.command()
@model
@click.option(
    "--endpoints",
    type=_EXISTING,
    help="For an action server. Without it, `actions` in this folder runs here.",
)
@as_json
def chat(**options: Any) -> None:
    """Talk to a model, by typing or from a pipe, one message a line."""
    from rasa_mvdb.cli.chat import chat_with

    chat_with(**options)


database = click.option(
    "--database",
    default="sqlite:///desk.db",
    envvar="RASA_MVDB_DATABASE",
    show_default=True,
    show_envvar=True,
    help="The desk's, as an SQLAlchemy URL.",
)


@main.command()
@host
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@database
@click.option("--rasa-url", default="http://127.0.0.1:5005", show_default=True)
@click.option(
    "--language",
    type=click.Choice(["zh", "en"]),
    default="zh",
    show_default=True,
    help="Of what patients are told.",
)
@click.option(
    "--keep-days",
    type=click.FloatRange(0),
    default=30,
    show_default=True,
    help="For patients' text.",
)
@click.option("--chat-page", is_flag=True, help="Also serve a page for patients.")
def desk(**options: Any) -> None:
    """Serve the queue of handoffs to your operators."""
    from rasa_mvdb.cli.desk import serve

    serve(**options)


@main.command()
@click.argument("name")
@database
@click.option("--remove", is_flag=True)
def operator(**options: Any) -> None:
    """Add an operator of the desk, or give one a new password."""
    from rasa_mvdb.cli.desk import change_operator

    change_operator(**options)


@main.command()
@model
@endpoints
@messages
@encoding
@since
@_path("--data", default="data", help="The folder for the labelled messages.")
@domain
@labels
@host
@click.option("--port", type=click.IntRange(1, 65535), default=8001, show_default=True)
@database
def review(**options: Any) -> None:
    """Label live messages on a page, for the bot to learn from and be measured on."""
    from rasa_mvdb.cli.review import review

    review(**options)
