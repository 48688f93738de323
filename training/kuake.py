"""The open-intent protocol on KUAKE-QIC with DiseaseKG, through real `rasa train`."""

import statistics
from pathlib import Path

import click

from rasa_mvdb.analysis.metrics import TITLES
from training.commands import data_argument, evaluate, our_pipeline, out_option, train
from training.data import known_rows, read_rows, write_nlu


def train_draw(data: Path, out: Path, share: str, draw: int, boundary: str = "neighbours") -> Path:
    rows = known_rows(data / "kuake_qic", share, draw)
    return train(out / f"kuake-{share}-{draw}", our_pipeline(data, boundary), rows)


@click.command()
@data_argument
@out_option
@click.option("--unknown-share", type=click.Choice(["0.25", "0.5", "0.75"]), default="0.5")
@click.option("--draws", type=click.IntRange(2, 10), default=3, help="How many, from draw 0.")
@click.option("--split", type=click.Choice(["dev", "test"]), default="test")
@click.option("--boundary", type=click.Choice(["neighbours", "sphere"]), default="neighbours")
def main(data: Path, out: Path, unknown_share: str, draws: int, split: str, boundary: str) -> None:
    """Train and evaluate one archive for each draw, and print a Markdown table."""
    nlu = write_nlu(out / f"kuake-{split}.yml", read_rows(data / "kuake_qic" / f"{split}.tsv"))
    results = [
        evaluate(train_draw(data, out, unknown_share, draw, boundary), nlu)["metrics"]
        for draw in range(draws)
    ]
    click.echo(f"| Metric | {' | '.join(f'Draw {d}' for d in range(draws))} | Mean ± SD |")
    click.echo("|---" * (draws + 2) + "|")
    for name, title in TITLES.items():
        values = [result[name] for result in results]
        summary = f"{statistics.mean(values):.3f} ± {statistics.stdev(values):.3f}"
        click.echo(f"| {title} | {' | '.join(f'{v:.3f}' for v in values)} | {summary} |")


if __name__ == "__main__":
    main()
