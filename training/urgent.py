"""How often the starter urgent lists fire on ordinary questions, and miss emergencies."""

from collections import Counter
from pathlib import Path

import click

from rasa_mvdb.dialogue.phrasebook import Phrasebook, plain
from rasa_mvdb.dialogue.settings import DialogueSettings
from training.commands import data_argument
from training.data import read_rows

PROBES = Path(__file__).parent / "urgent_probes"


@click.command()
@data_argument
def main(data: Path) -> None:
    """Print, for each kind of message, how many are treated as urgent or as asking for a person."""
    phrases = Phrasebook(DialogueSettings.read({}))
    rows = [(text, "KUAKE-QIC dev") for text, _ in read_rows(data / "kuake_qic" / "dev.tsv")]
    for split in ("dev", "test"):
        for text, label in read_rows(PROBES / f"{split}.tsv"):
            rows.append((text, f"{split}, {'English' if text.isascii() else 'Chinese'}, {label}"))
    urgent = Counter(kind for text, kind in rows if phrases.urgent_category(plain(text)))
    person = Counter(kind for text, kind in rows if phrases.asks_for_person(plain(text)))
    click.echo("| Messages | Count | Urgent | Asks for a person |\n|---|---|---|---|")
    for kind, count in sorted(Counter(kind for _, kind in rows).items()):
        click.echo(f"| {kind} | {count} | {urgent[kind]} | {person[kind]} |")


if __name__ == "__main__":
    main()
