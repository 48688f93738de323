"""The example bot on its held-out questions, and on CrossWOZ's travel requests."""

import tempfile
from pathlib import Path

import click

from training.commands import data_argument, evaluate, run
from training.data import read_rows, write_nlu
from training.servers import copy_example_bot


@click.command()
@data_argument
def main(data: Path) -> None:
    """Train a copy of the bot, and print how it does."""
    with tempfile.TemporaryDirectory() as folder:
        project = copy_example_bot(Path(folder, "bot"))
        run("rasa", "train", folder=project)

        travel = write_nlu(project / "travel.yml", read_rows(data / "crosswoz" / "off_topic.tsv"))
        held_out = evaluate(project / "models", project / "tests" / "test_questions.yml")
        crosswoz = evaluate(project / "models", travel)
    for name in ("false_rejection", "valid_answers_right"):
        click.echo(f"{name}: {held_out['metrics'][name]:.3f}")
    for label in ("untaught_medical", "off_topic"):
        counts = held_out["labels"][label]
        click.echo(f"{label} rejected: {counts['rejected']} of {counts['messages']}")
    click.echo(f"CrossWOZ rejected: {crosswoz['metrics']['unknown_rejected']:.3f}")


if __name__ == "__main__":
    main()
