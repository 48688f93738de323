"""Our method, through the code that `rasa train` and a serving bot run."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from rasa_mvdb.analysis.metrics import outcome_of
from rasa_mvdb.boundary.settings import BoundarySettings
from rasa_mvdb.detector.classifier import Classifier, Reading
from rasa_mvdb.detector.examples import Example
from rasa_mvdb.detector.fitting import fit_classifier
from rasa_mvdb.detector.judge import Judge, Verdict
from rasa_mvdb.knowledge.base import link
from rasa_mvdb.model.settings import NetworkSettings
from rasa_mvdb.text import readable
from training.data import Row, read_rows
from training.detection.frozen_inputs import FrozenInputs
from training.detection.task import KUAKE, Rows, Scores

RATES = {0.05: "rate 0.05", 0.1: "", 0.2: "rate 0.2"}
"""The rates that small bots are tried at, and their variants' names."""


@dataclass(frozen=True)
class Ours:
    """The defaults, or a variation on them."""

    settings: dict[str, Any] = field(default_factory=dict)
    graph: bool = True
    labels: bool = True
    patches: dict[str, object] = field(default_factory=dict)
    """Replaces names in the package, for an ablation that no setting offers."""

    def inputs(self, rows: Rows) -> FrozenInputs:
        return FrozenInputs.of(rows, NetworkSettings.read(self.settings), self.graph)

    def run(self, rows: Rows, out: Path) -> dict[str, Scores]:
        inputs = self.inputs(rows)
        examples = [Example(*row) for row in rows.train]
        with ExitStack() as stack:
            for name, value in self.patches.items():
                stack.enter_context(patch(name, value))
            network, evidence, _ = fit_classifier(
                examples,
                NetworkSettings.read(self.settings),
                rows.task.language,
                inputs.knowledge,
                {name: readable(name) for name in rows.known} if self.labels else None,
            )
        classifier = Classifier(network, threads=1)

        def read(messages: Sequence[Row]) -> list[Reading]:
            linked = [link(inputs.knowledge, text) for text, _ in messages]
            return classifier.read_examples(linked)

        readings = read(rows.scored)
        probes = {name: read(probe) for name, probe in _probes(rows).items()}

        def scores(decide: Callable[[Reading], Verdict]) -> Scores:
            pairs = zip(rows.scored, readings, strict=True)
            found = rows.scores([outcome_of(gold, r.ranking, decide(r)) for (_, gold), r in pairs])
            return found | {k: np.mean([decide(r).unknown for r in v]) for k, v in probes.items()}

        if rows.task.is_closed_set:
            return {"": scores(lambda _: Verdict(False, None))}
        results = {}
        for variant, settings in _boundaries(rows).items():
            boundary = BoundarySettings.read({"exact_match": False, **settings})
            results[variant] = scores(Judge.fit(evidence, [], boundary, {}, network="").decide)
        return results


def _boundaries(rows: Rows) -> dict[str, dict[str, Any]]:
    """One network serves them all."""
    if rows.task.shots:
        return {variant: {"false_rejection_rate": rate} for rate, variant in RATES.items()}
    return {"": {}, "sphere": {"boundary": "sphere"}} if rows.task.dataset == KUAKE else {"": {}}


def _probes(rows: Rows) -> dict[str, list[Row]]:
    """Off-topic messages, which a medical bot must reject."""
    if rows.task.dataset != KUAKE or rows.task.shots or rows.task.unknown_share != "0.5":
        return {}
    return {
        "crosswoz": read_rows(rows.data / "crosswoz" / "off_topic.tsv"),
        "look_alikes": read_rows(Path(__file__).with_name("look_alikes") / f"{rows.split}.tsv"),
    }
