"""Our method, through the assembly that the Python API runs."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from rasa_mvdb.analysis.metrics import outcome_of
from rasa_mvdb.detector.detector import Detector, DetectorSettings
from rasa_mvdb.detector.questions import Judged
from rasa_mvdb.examples.example import Example, labels_of
from rasa_mvdb.knowledge.base import link
from training.data import Row, read_rows
from training.detection.frozen_inputs import knowledge_for
from training.detection.task import COMPARED, Rows, Scores


@dataclass(frozen=True)
class Ours:
    """The defaults, or a variation on them."""

    settings: dict[str, Any] = field(default_factory=dict)
    graph: bool = True
    labels: bool = True
    patches: dict[str, object] = field(default_factory=dict)
    """Replaces names in the package, for an ablation that no setting offers."""

    def run(self, rows: Rows, out: Path) -> dict[str, Scores]:
        with ExitStack() as stack:
            for name, value in self.patches.items():
                stack.enter_context(patch(name, value))
            return self._scored(rows)

    def _scored(self, rows: Rows) -> dict[str, Scores]:
        examples = [Example(*row) for row in rows.train]
        settings = DetectorSettings.read({"exact_match": False, **self.settings})
        knowledge = knowledge_for(rows) if self.graph else None
        labels = labels_of(examples, {}) if self.labels else {}
        bot = Detector.assemble(examples, settings, rows.task.language, knowledge, labels, {})

        def judged(messages: Sequence[Row]) -> list[Judged]:
            readings = bot.classifier.read_examples([link(knowledge, text) for text, _ in messages])
            return list(map(bot.interpreter.decide, readings))

        pairs = zip(rows.scored, judged(rows.scored), strict=True)
        scores = rows.scores([outcome_of(gold, r.ranking, v) for (_, gold), (r, v) in pairs])
        for name, probes in _probes(rows).items():
            scores[name] = np.mean([verdict.unknown for _, verdict in judged(probes)])
        return {"": scores}


def _probes(rows: Rows) -> dict[str, list[Row]]:
    """Off-topic messages, which a medical bot must reject. Only the ablations show them."""
    if rows.task not in COMPARED:
        return {}
    return {
        "crosswoz": read_rows(rows.data / "crosswoz" / "off_topic.tsv")[::5],
        "look_alikes": read_rows(Path(__file__).with_name("look_alikes") / f"{rows.split}.tsv"),
    }
