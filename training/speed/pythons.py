"""The same bots fitted on each Python, and each of them served on both."""

import shutil
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from rasa_mvdb.analysis.metrics import outcome_of
from rasa_mvdb.detector.judge import Verdict
from training.commands import Figures
from training.detection.task import KUAKE, Rows, Task
from training.pipelines import our_pipeline
from training.servers import detector_in, program

_PYTHONS = {"3.14": program("python", ".venv"), "3.10": program("python")}
_DRAWS, _EXAMPLES = 2, 15


def measure(data: Path, out: Path) -> Figures:
    draws = [Rows(Task(KUAKE, "0.5", n, _EXAMPLES), data, "test") for n in range(_DRAWS)]
    runs = [{name: _run(rows, name, out) for name in _PYTHONS} for rows in draws]
    return {
        name: {key: float(np.mean([run[name][key] for run in runs])) for key in runs[0][name]}
        for name in _PYTHONS
    }


def _run(rows: Rows, name: str, out: Path) -> dict[str, float]:
    model, examples = out / f"python-{name}-{rows.task.draw}", defaultdict(list)
    shutil.rmtree(model, ignore_errors=True)
    for text, label in rows.train:
        examples[label].append(text)
    graph = our_pipeline(rows.data)[1]["knowledge_graph"]
    settings = {"knowledge_graph": graph, "exact_match": False}
    detector_in(_PYTHONS[name], "fit", folder=str(model), examples=examples, **settings)

    texts = [text for text, _ in rows.scored]
    served = {
        n: detector_in(p, "predict", model=str(model), texts=texts) for n, p in _PYTHONS.items()
    }
    own = served[name]
    pairs = zip(rows.scored, own["predictions"], strict=True)
    scores = rows.scores([outcome_of(gold, p["ranking"], _verdict(p)) for (_, gold), p in pairs])
    answers = [
        [(p["unknown"], p["nearest_intent"]) for p in s["predictions"]] for s in served.values()
    ]
    return {
        "Macro-F1": scores["macro_f1"],
        "AUROC": scores["auroc"],
        "Valid messages rejected": scores["false_rejection"],
        "`predict`, median ms": float(np.median(own["milliseconds"])),
        "Peak memory, MB": own["peak_megabytes"],
        "Verdicts that differ on the other": sum(a != b for a, b in zip(*answers, strict=True)),
    }


def _verdict(prediction: dict[str, Any]) -> Verdict:
    keys = "unknown", "reason", "nearest_intent", "distance", "radius"
    return Verdict(*(prediction[key] for key in keys))
