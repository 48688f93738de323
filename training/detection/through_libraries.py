"""Runs of the few-shot libraries that a developer might pick instead."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rasa_mvdb.analysis.metrics import Outcome
from training.detection.task import Rows, Scores
from training.servers import ROOT, program


@dataclass(frozen=True)
class Library:
    name: str

    def run(self, rows: Rows, out: Path) -> dict[str, Scores]:
        judged = rows.dev + rows.scored
        task = [
            self.name,
            rows.task.language,
            [text for text, _ in rows.train],
            [rows.known.index(label) for _, label in rows.train],
            [text for text, _ in judged],
        ]
        command = [program("python", ".venv-peers"), "-m", "training.in_peers"]
        answer = subprocess.check_output(command, cwd=ROOT, input=json.dumps(task), text=True)
        outcomes = [
            Outcome(gold, rows.known[np.argmax(row)], max(row), False, -max(row))
            for (_, gold), row in zip(judged, json.loads(answer), strict=True)
        ]
        return rows.scores_by_threshold(outcomes)
