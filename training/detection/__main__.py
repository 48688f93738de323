"""The command."""

from pathlib import Path

import click

from training.commands import data_argument, out_option
from training.detection.plan import parts
from training.detection.report import write_report
from training.detection.runner import run_missing


@click.command()
@data_argument
@out_option
@click.option("--part", "chosen", multiple=True, type=click.Choice(list(parts("test"))))
@click.option("--split", type=click.Choice(["dev", "test"]), default="test", show_default=True)
@click.option("--workers", type=click.IntRange(1), default=1, help="Runs at a time.")
@click.option("--report-only", is_flag=True, help="Run nothing, and report what is stored.")
def main(
    data: Path, out: Path, chosen: tuple[str, ...], split: str, workers: int, report_only: bool
) -> None:
    """Run the open-intent protocol, all parts or the chosen ones, and write the tables."""
    plan = parts(split)
    if not report_only:
        run_missing([job for name in chosen or plan for job in plan[name]], data, out, workers)
    click.echo(f"Wrote {write_report(out, split)}")


if __name__ == "__main__":
    main()
