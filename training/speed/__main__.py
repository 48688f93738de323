"""The command."""

import json
from pathlib import Path

import click

from training.commands import data_argument, out_option
from training.detection.cells import table
from training.speed import commands, growth, pythons, serving, training_time

_PARTS = {
    "training": training_time.measure,
    "serving": serving.measure,
    "commands": commands.measure,
    "growth": growth.measure,
    "pythons": pythons.measure,
}


@click.command()
@data_argument
@out_option
@click.option("--part", "chosen", multiple=True, type=click.Choice(list(_PARTS)))
def main(data: Path, out: Path, chosen: tuple[str, ...]) -> None:
    """Run all parts or the chosen ones, on a quiet machine. A finished part is not run again."""
    for part in chosen or _PARTS:
        stored = out / f"speed-{part}.json"
        if not stored.exists():
            figures = _PARTS[part](data, out / "speed")
            stored.write_text(json.dumps(figures, indent=1), encoding="utf-8")
        columns = json.loads(stored.read_bytes())
        measures = dict.fromkeys(measure for column in columns.values() for measure in column)
        rows = [
            [measure, *(f"{c[measure]:.4g}" if measure in c else "" for c in columns.values())]
            for measure in measures
        ]
        click.echo(table([part.title(), *columns], rows) + "\n")


if __name__ == "__main__":
    main()
