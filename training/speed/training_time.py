"""`rasa train nlu` on all of KUAKE-QIC: the first time, and after each kind of edit."""

import os
import shutil
import time
from pathlib import Path

from rasa_mvdb.cache import FOLDER_VARIABLE
from rasa_mvdb.knowledge.build import build_knowledge
from rasa_mvdb.knowledge.settings import KnowledgeSettings
from training.commands import Figures, in_own_process, run, write_project
from training.data import Row, read_rows
from training.pipelines import Pipeline, diet_pipeline, our_pipeline

_EDITED = 5


def measure(data: Path, out: Path) -> Figures:
    rows = read_rows(data / "kuake_qic" / "train.tsv")
    edited = [(f"请问{text}", label) for text, label in rows[:_EDITED]] + rows[_EDITED:]
    ours, peer, cache = out / "first-ours", out / "first-peer", out / "cache"
    for folder in (ours, peer, cache):
        shutil.rmtree(folder, ignore_errors=True)
    os.environ[FOLDER_VARIABLE] = str(cache)
    pipeline, other_rate = our_pipeline(data), our_pipeline(data)
    other_rate[-1]["false_rejection_rate"] = 0.2
    finetune = "--finetune", "models/first.tar.gz", "--epoch-fraction", "0.2"
    own = {
        "RotatE on DiseaseKG, s": in_own_process(_learn_graph, pipeline[1]["knowledge_graph"]),
        "First training, s": _timed(ours, pipeline, rows, "first"),
        "After a new rate, s": _timed(ours, other_rate, rows, "rate"),
        "After editing examples, with --finetune, s": _timed(
            ours, pipeline, edited, "tuned", *finetune
        ),
        "After editing examples, s": _timed(ours, pipeline, edited, "edited"),
        "After setting compact, s": _timed(ours, our_pipeline(data, compact=True), rows, "compact"),
    }
    language_model = _timed(peer, diet_pipeline(language_model=True), rows, "first")
    return {"ours": own, "LM + DIET": {"First training, s": language_model}}


def _learn_graph(triples: str) -> float:
    start = time.perf_counter()
    build_knowledge(KnowledgeSettings.read({"knowledge_graph": triples}))
    return time.perf_counter() - start


def _timed(project: Path, pipeline: Pipeline, rows: list[Row], name: str, *options: str) -> float:
    write_project(project, pipeline, rows)
    start = time.perf_counter()
    run("rasa", "train", "nlu", "--fixed-model-name", name, *options, folder=project)
    return time.perf_counter() - start
