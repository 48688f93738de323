"""`rasa train nlu` on the example bot, beside Rasa's default pipeline on the same examples."""

import os
import shutil
import time
from pathlib import Path
from unittest.mock import patch

from rasa_mvdb.cache import FOLDER_VARIABLE
from training.commands import Figures, run
from training.data import write_yaml
from training.pipelines import diet_pipeline
from training.servers import copy_example_bot


def measure(data: Path, out: Path) -> Figures:
    folder = out / "training"
    shutil.rmtree(folder, ignore_errors=True)
    ours, diet = copy_example_bot(folder / "ours"), copy_example_bot(folder / "diet")
    pipeline = diet_pipeline(language_model=False, epochs=100)
    write_yaml(
        diet / "config.yml", {"recipe": "default.v1", "language": "zh", "pipeline": pipeline}
    )
    with patch.dict(os.environ, {FOLDER_VARIABLE: str(folder / "cache")}):
        return {"ours": _timings(ours), "DIET, 100 epochs": _timings(diet)}


def _timings(project: Path) -> dict[str, float]:
    first = _seconds(project)
    nlu = project / "data" / "nlu.yml"
    nlu.write_bytes(nlu.read_bytes().replace(b"    - ", "    - 请问".encode(), 1))
    return {"With empty caches, s": first, "After one edit, s": _seconds(project)}


def _seconds(project: Path) -> float:
    start = time.perf_counter()
    run("rasa", "train", "nlu", folder=project)
    return time.perf_counter() - start
