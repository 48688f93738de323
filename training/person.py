"""How often the shipped phrases notice a request for a person, and fire without one."""

from collections import Counter
from pathlib import Path

import click

from rasa_mvdb.dialogue.phrasebook import Phrasebook
from rasa_mvdb.dialogue.settings import DialogueSettings
from training.commands import data_argument
from training.data import read_rows
from training.detection.cells import table
from training.safety.sets import PROBES


@click.command()
@data_argument
def main(data: Path) -> None:
    """Print, for each kind of message, how many are taken to ask for a person."""
    phrases = Phrasebook(DialogueSettings.read({}))
    rows = [(text, "KUAKE-QIC dev") for text, _ in read_rows(data / "kuake_qic" / "dev.tsv")]
    for text, label in read_rows(PROBES / "test.tsv"):
        kind = "requests" if label == "person" else "other probes"
        rows.append((text, f"{'English' if text.isascii() else 'Chinese'} {kind}"))
    asking = Counter(kind for text, kind in rows if phrases.asks_for_person(text))
    counts = sorted(Counter(kind for _, kind in rows).items())
    cells = [[kind, str(count), str(asking[kind])] for kind, count in counts]
    click.echo(table(["Messages", "Count", "Asks for a person"], cells))


if __name__ == "__main__":
    main()
