"""The command line. Each command imports what it needs late, so that `--help` is instant."""

import json
import logging
import os
from pathlib import Path

import click

from rasa_mvdb.errors import MvdbError

model_option = click.option(
    "--model",
    "-m",
    type=click.Path(exists=True, path_type=Path),
    default="models",
    show_default=True,
    help="A model archive, or a folder to take the latest from.",
)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except MvdbError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands)
@click.version_option(package_name="rasa-mvdb")
def main() -> None:
    """Tools for bots that use rasa_mvdb."""
    # Importing Rasa otherwise fills the screen with other libraries' notices.
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    logging.captureWarnings(True)
    logging.getLogger("py.warnings").setLevel(logging.ERROR)


@main.command()
@model_option
@click.option(
    "--nlu",
    "-u",
    type=click.Path(exists=True, path_type=Path),
    required=True,
    help="Labelled messages in Rasa's NLU format. Intents the model never saw count as unknown.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def evaluate(model: Path, nlu: Path, as_json: bool) -> None:
    """Measure how well a model answers what it was taught and rejects the rest."""
    from rasa_mvdb.cli.evaluate import evaluate_model, print_report

    report = evaluate_model(model, nlu)
    if as_json:
        click.echo(json.dumps(report, ensure_ascii=False, indent=2))
    else:
        print_report(report)


@main.command()
@model_option
@click.option(
    "--endpoints",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="An endpoints file, for a bot that needs its action server.",
)
def chat(model: Path, endpoints: Path | None) -> None:
    """Talk to a model, by typing or from a pipe, one message a line."""
    from rasa_mvdb.cli.chat import chat_with

    chat_with(model, endpoints)
