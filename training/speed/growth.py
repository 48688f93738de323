"""A usual bot and graph beside ones of ten times the size, each under a memory cap."""

import os
import resource
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np

from rasa_mvdb.cache import FOLDER_VARIABLE
from rasa_mvdb.detector.detector import Detector
from rasa_mvdb.fitting.question_graphs import question_graphs
from rasa_mvdb.knowledge.base import KnowledgeBase
from rasa_mvdb.knowledge.build import build_knowledge
from rasa_mvdb.knowledge.settings import KnowledgeSettings
from rasa_mvdb.model.settings import NetworkSettings
from training.commands import Figures, in_own_process
from training.data import read_rows
from training.servers import MEGABYTE

_MEMORY_CAP = 8 * 10**9
# A small encoder keeps the run short, and leaves the rest of the work in plainer sight.
_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_EXAMPLES, _INTENTS = 5000, 50

Measure = Callable[[Path, int, Path], dict[str, float]]


def measure(data: Path, out: Path) -> Figures:
    return {
        name: in_own_process(_capped, _bot, data, scale)
        | in_own_process(_capped, _graph, data, scale)
        for name, scale in (("usual", 1), ("ten times", 10))
    }


def _capped(work: Measure, data: Path, scale: int) -> dict[str, float]:
    resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_CAP, _MEMORY_CAP))
    with tempfile.TemporaryDirectory() as folder:
        os.environ[FOLDER_VARIABLE] = f"{folder}/cache"
        figures = work(data, scale, Path(folder))
        figures["cache, MB"] = _megabytes(Path(folder, "cache"))
        figures["stored, MB"] = _megabytes(Path(folder, "stored"))
    figures["peak memory, MB"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    return {f"{work.__name__[1:].title()}: {name}": value for name, value in figures.items()}


def _bot(data: Path, scale: int, folder: Path) -> dict[str, float]:
    """BANKING's questions, with a StackOverflow tag that multiplies the intents."""
    questions = defaultdict(list)
    for text, label in read_rows(data / "banking" / "train.tsv"):
        questions[label].append(text)
    tags = sorted({label for _, label in read_rows(data / "stackoverflow" / "train.tsv")})
    size = _EXAMPLES // _INTENTS
    largest = sorted(questions, key=lambda label: -len(questions[label]))[:_INTENTS]
    examples = {
        f"{label}_{tag}": [f"{text} ({tag})" for text in questions[label][:size]]
        for label in largest
        for tag in tags[:scale]
    }
    question_graphs(NetworkSettings.read({"model_name": _ENCODER}), "en")  # Once an encoder.
    start = time.process_time()
    detector = Detector.fit(examples, "en", model_name=_ENCODER)
    seconds, times = time.process_time() - start, []
    for text, _ in read_rows(data / "banking" / "dev.tsv")[::5]:
        start = time.process_time()
        detector.predict(text)
        times.append(1000 * (time.process_time() - start))
    detector.save(folder / "stored")
    return {
        "fitting, CPU s": seconds,
        "a message, median CPU ms": float(np.median(times)),
    }


def _graph(data: Path, scale: int, folder: Path) -> dict[str, float]:
    """Copies of DiseaseKG with numbered names, for one epoch."""
    lines = (data / "diseasekg" / "triples.tsv").read_text(encoding="utf-8").splitlines()[1:]
    with (folder / "triples.tsv").open("w", encoding="utf-8") as file:
        for head, relation, tail in (line.split("\t") for line in lines):
            file.writelines(f"{head}{n}\t{relation}\t{tail}{n}\n" for n in range(scale))
    settings = {"knowledge_graph": str(folder / "triples.tsv"), "graph_epochs": 1}
    start = time.process_time()
    build_knowledge(KnowledgeSettings.read(settings)).save(folder / "stored")
    built = time.process_time()
    KnowledgeBase.load(folder / "stored")
    return {
        "reading and one epoch, CPU s": built - start,
        "loading, CPU s": time.process_time() - built,
    }


def _megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*")) / MEGABYTE
