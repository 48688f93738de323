"""Reads stored scores, draw by draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from training.detection.plan import Job
from training.detection.task import DEV_THRESHOLD, OWN_THRESHOLD, Scores, Task


@dataclass(frozen=True)
class Draws:
    """One method's scores on some tasks, with None where it has not run."""

    scores: list[Scores | None]

    def __getitem__(self, metric: str) -> np.ndarray:
        return np.array([scores[metric] if scores else np.nan for scores in self.scores])

    def mean(self, metric: str) -> float:
        return float(np.nanmean(self[metric])) if any(self.scores) else np.nan


@dataclass(frozen=True)
class Stored:
    out: Path
    split: str

    def draws(self, method: str, tasks: Sequence[Task], variant: str = "") -> Draws:
        stored = [Job(method, task, self.split).stored(self.out) for task in tasks]
        return Draws([variants[variant] if variants else None for variants in stored])

    def at_better_threshold(self, method: str, rule: str, tasks: Sequence[Task]) -> Draws:
        """Picked on the scored rows themselves, which favours the baseline."""
        both = [self.draws(method, tasks, f"{rule}, {t}") for t in (OWN_THRESHOLD, DEV_THRESHOLD)]
        return max(both, key=lambda draws: draws.mean("macro_f1"))
