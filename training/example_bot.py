"""The example bot on its held-out questions, and on CrossWOZ's travel requests."""

import shutil
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import click

from rasa_mvdb.cache import FOLDER_VARIABLE
from training.commands import data_argument, evaluate, run
from training.data import read_rows, write_nlu

BOT = Path(__file__).parents[1] / "bot_example"


@click.command()
@data_argument
def main(data: Path) -> None:
    """Train a copy of the bot with empty caches, and print how it does."""
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder, "bot")
        shutil.copytree(BOT, project, ignore=shutil.ignore_patterns(".rasa", "models"))
        start = time.perf_counter()
        with patch.dict("os.environ", {FOLDER_VARIABLE: str(project / "cache")}):
            run("rasa", "train", folder=project)
        click.echo(f"Training: {time.perf_counter() - start:.0f} s")

        travel = write_nlu(project / "travel.yml", read_rows(data / "crosswoz" / "off_topic.tsv"))
        held_out = evaluate(project / "models", BOT / "tests" / "test_questions.yml")
        crosswoz = evaluate(project / "models", travel)
    for name in ("false_rejection", "valid_answers_right"):
        click.echo(f"{name}: {held_out['metrics'][name]:.3f}")
    for label in ("untaught_medical", "off_topic"):
        counts = held_out["labels"][label]
        click.echo(f"{label} rejected: {counts['rejected']} of {counts['messages']}")
    click.echo(f"CrossWOZ rejected: {crosswoz['metrics']['unknown_rejected']:.3f}")


if __name__ == "__main__":
    main()
