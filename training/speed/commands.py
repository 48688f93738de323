"""Each command from start to end, on the example bot and on one of all KUAKE-QIC's rows."""

import shutil
import subprocess
import time
from contextlib import nullcontext, suppress
from pathlib import Path

from training.commands import Figures, run
from training.data import read_rows, write_nlu
from training.pipelines import our_pipeline
from training.servers import copy_example_bot
from training.speed.serving import whole_bot

_QUESTION = "做胃镜多少钱"


def measure(data: Path, out: Path) -> Figures:
    folder = out / "commands"
    shutil.rmtree(folder, ignore_errors=True)
    rows, asked = (read_rows(data / "kuake_qic" / f"{name}.tsv") for name in ("train", "dev"))
    large = whole_bot(folder, our_pipeline(data), rows).parents[1]
    messages = folder / "messages.txt"
    messages.write_text("\n".join(text for text, _ in asked), encoding="utf-8")
    commands: list[list] = [
        ["rasa", "train", "--force"],
        ["rasa-mvdb", "init", "--yes"],
        ["rasa-mvdb", "chat"],
        ["rasa-mvdb", "explain", _QUESTION],
        ["rasa-mvdb", "evaluate", "--nlu", write_nlu(folder / "asked.yml", asked)],
        ["rasa-mvdb", "discover", "--messages", messages],
        ["rasa-mvdb", "screen", messages],
        ["rasa-mvdb", "audit"],
        ["rasa-mvdb", "graph"],
    ]
    return {
        name: {f"{command[0]} {command[1]}, s": _seconds(command, bot) for command in commands}
        for name, bot in (("example", copy_example_bot(folder / "example")), ("large", large))
    }


def _seconds(command: list, project: Path) -> float:
    start = time.perf_counter()
    # `audit` finds that neither bot is ready to go live.
    with suppress(subprocess.CalledProcessError) if "audit" in command else nullcontext():
        run(*command, folder=project, stdin=_QUESTION)
    return time.perf_counter() - start
