"""Runs the commands that a bot developer runs."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import click

from rasa_mvdb.cache import digest, source_digest
from training.data import Row, write_nlu, write_yaml
from training.pipelines import Pipeline

data_argument = click.argument(
    "data", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)
)
out_option = click.option(
    "--out",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    default="results",
    show_default=True,
    help="Where projects and archives go. A second run goes on from what is there.",
)


def run(*command: object, folder: Path | None = None) -> str:
    """Runs a program of this environment, and returns its standard output."""
    program, *arguments = map(str, command)
    quiet = {"RASA_TELEMETRY_ENABLED": "false", "TF_CPP_MIN_LOG_LEVEL": "3"}
    return subprocess.run(
        [Path(sys.executable).with_name(program), *arguments],
        cwd=folder,
        env=os.environ | quiet,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout


def train(projects: Path, pipeline: Pipeline, rows: list[Row]) -> Path:
    """Real `rasa train nlu`, unless this code has already made the archive."""
    project = projects / digest(source_digest(), pipeline, rows)[:12]
    archive = project / "models" / "model.tar.gz"
    if not archive.exists():
        config = {"assistant_id": "benchmark", "language": "zh", "pipeline": pipeline}
        write_yaml(project / "config.yml", {"recipe": "default.v1", **config})
        write_nlu(project / "data" / "nlu.yml", rows)
        run("rasa", "train", "nlu", "--fixed-model-name", "unfinished", folder=project)
        archive.with_name("unfinished.tar.gz").rename(archive)
    return archive


def evaluate(archive: Path, nlu: Path) -> dict[str, Any]:
    return json.loads(run("rasa-mvdb", "evaluate", "--model", archive, "--nlu", nlu, "--json"))
