"""Runs the commands that a bot developer runs."""

import json
import multiprocessing
import os
import subprocess
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import click

from rasa_mvdb.cache import digest, source_digest
from training.data import Row, write_nlu, write_yaml
from training.pipelines import Pipeline
from training.servers import QUIET, ROOT, program

Figures = dict[str, dict[str, float]]
"""A table's columns, each with its measures."""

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


def run(*command: object, folder: Path | None = None, stdin: str = "") -> str:
    """Runs a program of Rasa's environment, and returns its standard output."""
    name, *arguments = map(str, command)
    return subprocess.run(
        [program(name), *arguments],
        cwd=folder,
        env=os.environ | QUIET,
        input=stdin,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout


def in_rasa(job: str, archive: Path, texts: list[Any]) -> Any:
    """What a module of `training.in_rasa` makes of these messages."""
    module = f"training.in_rasa.{job}"
    answer = run("python", "-m", module, archive, folder=ROOT, stdin=json.dumps(texts))
    return json.loads(answer.splitlines()[-1])  # Rasa prints its notices before it.


def in_own_process[Result](work: Callable[..., Result], *arguments: object) -> Result:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(work, *arguments).result()


def write_project(
    project: Path, pipeline: Pipeline, rows: list[Row], dialogue: dict[str, Any] | None = None
) -> Path:
    """`dialogue` has the bot's `policies` and `rules`, and the keys of its domain."""
    config = {"assistant_id": "benchmark", "language": "zh", "pipeline": pipeline}
    if dialogue:
        domain = {"version": "3.1", **dialogue}
        config["policies"] = domain.pop("policies")
        write_yaml(project / "data" / "rules.yml", {"version": "3.1", "rules": domain.pop("rules")})
        write_yaml(project / "domain.yml", domain)
    write_yaml(project / "config.yml", {"recipe": "default.v1", **config})
    write_nlu(project / "data" / "nlu.yml", rows)
    return project


def train(
    projects: Path, pipeline: Pipeline, rows: list[Row], dialogue: dict[str, Any] | None = None
) -> Path:
    """Real `rasa train`, unless this code has already made the archive."""
    is_ours = any(block["name"].startswith("rasa_mvdb") for block in pipeline)
    project = projects / digest(is_ours and source_digest(), pipeline, rows, dialogue)[:12]
    archive = project / "models" / "model.tar.gz"
    if not archive.exists():
        write_project(project, pipeline, rows, dialogue)
        command = ["train"] if dialogue else ["train", "nlu"]
        run("rasa", *command, "--fixed-model-name", "unfinished", folder=project)
        archive.with_name("unfinished.tar.gz").rename(archive)
    return archive


def evaluate(archive: Path, nlu: Path) -> dict[str, Any]:
    options = "--model", archive, "--nlu", nlu, "--out", archive.parent, "--json"
    return json.loads(run("rasa-mvdb", "evaluate", *options))
