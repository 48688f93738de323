"""The rows that one run of the open-intent protocol trains on and is scored on."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.metrics import matthews_corrcoef

from rasa_mvdb.analysis.metrics import Outcome, open_intent_metrics
from rasa_mvdb.boundary.calibration import learn_radius
from rasa_mvdb.boundary.settings import BoundarySettings
from training.data import Row, read_rows

KUAKE, BANKING, STACKOVERFLOW = "kuake_qic", "banking", "stackoverflow"
TEMPLATE_BOT, SOFMATTRESS, CUREKART = "template_bot", "hint3/sofmattress", "hint3/curekart"
REAL_BOTS = {TEMPLATE_BOT: "dev", SOFMATTRESS: "test", CUREKART: "test"}
"""Each teaches all its intents, and has one file of messages to score."""

Scores = dict[str, Any]

OWN_THRESHOLD, DEV_THRESHOLD = "own threshold", "threshold set on dev"
BEST_THRESHOLD = "best threshold on dev"


@dataclass(frozen=True)
class Task:
    dataset: str
    unknown_share: str = "0.5"
    draw: int = 0
    shots: int | None = None
    """Examples for each intent, or all of them."""

    @property
    def language(self) -> str:
        return "zh" if self.dataset in (KUAKE, TEMPLATE_BOT) else "en"


COMPARED = [Task(KUAKE, draw=draw, shots=15) for draw in range(3)]
"""The small bots on which variations and other libraries are compared."""


@dataclass(frozen=True)
class Rows:
    task: Task
    data: Path
    split: str
    """`dev` to choose by, or `test` to report."""

    @cached_property
    def known(self) -> list[str]:
        if self.task.dataset in REAL_BOTS:
            return sorted({label for _, label in self._read("train")})
        draws = json.loads((self.data / self.task.dataset / "known_intents.json").read_bytes())
        return sorted(draws[self.task.unknown_share][self.task.draw])

    @cached_property
    def train(self) -> list[Row]:
        random, every, rows = np.random.default_rng(self.task.draw), self._read("train"), []
        for intent in self.known:
            own = [row for row in every if row[1] == intent]
            rows += [own[i] for i in random.permutation(len(own))[: self.task.shots]]
        return rows

    @cached_property
    def dev(self) -> list[Row]:
        """For the other methods' thresholds. Ours sees no dev row."""
        return self._read("dev")

    @cached_property
    def scored(self) -> list[Row]:
        return self._read(REAL_BOTS.get(self.task.dataset, self.split))

    def scores(self, outcomes: Sequence[Outcome]) -> Scores:
        gold = [outcome.gold if outcome.gold in self.known else "" for outcome in outcomes]
        matthews = matthews_corrcoef(gold, [outcome.answer or "" for outcome in outcomes])
        return {**open_intent_metrics(outcomes, self.known), "matthews": matthews}

    def scores_by_threshold(self, outcomes: Sequence[Outcome]) -> dict[str, Scores]:
        """`outcomes` are of `dev`, then of `scored`. Only the best threshold sees unknown rows."""
        dev, scored = outcomes[: len(self.dev)], outcomes[len(self.dev) :]

        def at(limit: float, some: Sequence[Outcome]) -> Scores:
            return self.scores([replace(o, rejected=o.score > limit) for o in some])

        valid = np.array([outcome.score for outcome in dev if outcome.gold in self.known])
        limits = np.quantile(valid, np.linspace(0.5, 1, 26))
        return {
            OWN_THRESHOLD: self.scores(scored),
            DEV_THRESHOLD: at(learn_radius(valid, 1 - BoundarySettings.read({}).rate_of()), scored),
            BEST_THRESHOLD: at(max(limits, key=lambda limit: at(limit, dev)["macro_f1"]), scored),
        }

    def _read(self, split: str) -> list[Row]:
        return read_rows(self.data / self.task.dataset / f"{split}.tsv")
