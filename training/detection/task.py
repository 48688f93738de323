"""The rows that one run of the open-intent protocol trains on and is scored on."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from rasa_mvdb.analysis.metrics import Outcome, open_intent_metrics, rejection_by_label
from rasa_mvdb.boundary.calibration import learn_radius
from rasa_mvdb.boundary.settings import BoundarySettings
from training.data import Row, read_rows
from training.detection.templates import template_rows

KUAKE, BANKING, STACKOVERFLOW, IMCS = "kuake_qic", "banking", "stackoverflow", "imcs21"

Scores = dict[str, Any]

OWN_THRESHOLD, DEV_THRESHOLD = "own threshold", "threshold set on dev"
_SLICES = 10


@dataclass(frozen=True)
class Task:
    dataset: str
    unknown_share: str = "0.5"
    """With "0", every intent is taught."""
    draw: int = 0
    shots: tuple[int, ...] = ()
    """Examples for each intent, repeated in turn over the intents. With none, all of them."""
    flipped: float = 0.0
    """The share of training labels that are changed to another intent."""
    templates: bool = False
    """Whether rows made from templates replace the training rows."""

    @property
    def is_closed_set(self) -> bool:
        return self.unknown_share == "0"

    @property
    def language(self) -> str:
        return "zh" if self.dataset in (KUAKE, IMCS) else "en"


@dataclass(frozen=True)
class Rows:
    task: Task
    data: Path
    split: str
    """`dev` to choose by, or `test` to report."""

    @cached_property
    def known(self) -> list[str]:
        if self.task.is_closed_set:
            return sorted({label for _, label in self._read("train")})
        draws = json.loads((self.data / self.task.dataset / "known_intents.json").read_bytes())
        return sorted(draws[self.task.unknown_share][self.task.draw])

    @cached_property
    def train(self) -> list[Row]:
        if self.task.templates:
            return template_rows(self.data, self.known, self.task.draw)
        random, shots = np.random.default_rng(self.task.draw), self.task.shots
        every, rows = self._read("train"), []
        for place, intent in enumerate(self.known):
            own = [row for row in every if row[1] == intent]
            count = shots[(place + self.task.draw) % len(shots)] if shots else None
            rows += [own[i] for i in random.permutation(len(own))[:count]]
        for i in random.permutation(len(rows))[: round(self.task.flipped * len(rows))]:
            text, label = rows[i]
            rows[i] = text, str(random.choice([name for name in self.known if name != label]))
        return rows

    @cached_property
    def known_dev(self) -> list[Row]:
        """For the baselines' thresholds. Our own method sees no dev row."""
        return [row for row in self._read("dev") if row[1] in self.known]

    @cached_property
    def scored(self) -> list[Row]:
        return self._read(self.split)

    def scores(self, outcomes: Sequence[Outcome]) -> Scores:
        """The metrics, and each taught intent's examples, rejected messages and messages."""
        sizes, rejections = Counter(label for _, label in self.train), rejection_by_label(outcomes)
        intents = [[sizes[name], *rejections.get(name, (0, 0))] for name in self.known]
        scores: Scores = {**open_intent_metrics(outcomes, self.known), "intents": intents}
        if self.task.is_closed_set:
            # With no draws to pair by, methods are paired on slices of the rows.
            scores["slices"] = [self._closed_set(outcomes[n::_SLICES]) for n in range(_SLICES)]
            scores |= self._closed_set(outcomes)
        return scores

    def scores_at_both_thresholds(self, outcomes: Sequence[Outcome]) -> dict[str, Scores]:
        """`outcomes` are of `known_dev`, then of `scored`. Dev rows get our default rate."""
        dev, scored = outcomes[: len(self.known_dev)], outcomes[len(self.known_dev) :]
        coverage = 1 - BoundarySettings.read({}).rate_of()
        limit = learn_radius(np.array([outcome.score for outcome in dev]), coverage)
        return {
            OWN_THRESHOLD: self.scores(scored),
            DEV_THRESHOLD: self.scores([replace(o, rejected=o.score > limit) for o in scored]),
        }

    def _closed_set(self, outcomes: Sequence[Outcome]) -> Scores:
        metrics = open_intent_metrics(outcomes, self.known)
        return {"accuracy": metrics["accuracy"], "macro_f1": metrics["f1_known"]}

    def _read(self, split: str) -> list[Row]:
        return read_rows(self.data / self.task.dataset / f"{split}.tsv")
