"""Latency through `Agent.parse_message`, beside LanguageModelFeaturizer + DIET."""

import asyncio
import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click
import numpy as np

from training.commands import data_argument, out_option, train
from training.detection.task import KUAKE, Rows, Task
from training.pipelines import diet_pipeline, our_pipeline

_WARM_UP = 20
_MESSAGES = 300


def time_messages(archive: Path, texts: list[str]) -> list[float]:
    from rasa.core.agent import Agent
    from rasa.utils.log_utils import configure_structlog

    configure_structlog()  # As Rasa's commands do; otherwise every parse is printed.
    agent = Agent.load(str(archive))

    async def milliseconds(text: str) -> float:
        start = time.perf_counter()
        await agent.parse_message(text)
        return 1000 * (time.perf_counter() - start)

    async def all_of_them() -> list[float]:
        return [await milliseconds(text) for text in texts]

    return asyncio.run(all_of_them())[_WARM_UP:]


@click.command()
@data_argument
@out_option
def main(data: Path, out: Path) -> None:
    """Time both pipelines on the same KUAKE-QIC test messages, each in its own process."""
    rows, projects = Rows(Task(KUAKE), data, "test"), out / "projects"
    # How many rows DIET trained on does not change its latency.
    peer = train(projects, diet_pipeline(language_model=True), rows.train[::40])
    archives = {
        "rasa_mvdb": train(projects, our_pipeline(data), rows.train),
        "LanguageModelFeaturizer + DIET": peer,
    }
    messages = [text for text, _ in rows.scored]
    texts = np.random.default_rng(0).permutation(messages)[: _WARM_UP + _MESSAGES].tolist()

    click.echo("| Pipeline | Median, ms | 95th percentile, ms |\n|---|---|---|")
    figures = []
    for name, archive in archives.items():
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            times = process.submit(time_messages, archive, texts).result()
        figures.append(np.percentile(times, [50, 95]))
        click.echo("| {} | {:.1f} | {:.1f} |".format(name, *figures[-1]))
    click.echo("| Ratio | {:.1f} | {:.1f} |".format(*(figures[1] / figures[0])))


if __name__ == "__main__":
    main()
