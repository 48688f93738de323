"""Runs that go through real `rasa train nlu` and Rasa's own parsing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from rasa_mvdb.analysis.metrics import Outcome
from training.commands import in_rasa, train
from training.data import Row
from training.detection.task import Rows, Scores
from training.pipelines import Pipeline, behind_diet_pipeline, diet_pipeline, our_pipeline


@dataclass(frozen=True)
class OursThroughRasa:
    behind_diet: bool = False

    def run(self, rows: Rows, out: Path) -> dict[str, Scores]:
        pipeline = behind_diet_pipeline() if self.behind_diet else our_pipeline(rows.data)
        return {"": rows.scores(_outcomes(pipeline, rows, rows.scored, out))}


@dataclass(frozen=True)
class Diet:
    def run(self, rows: Rows, out: Path) -> dict[str, Scores]:
        pipeline = diet_pipeline(language_model=False, epochs=100)
        outcomes = _outcomes(pipeline, rows, rows.dev + rows.scored, out)
        return rows.scores_by_threshold([replace(o, score=-o.confidence) for o in outcomes])


def _outcomes(pipeline: Pipeline, rows: Rows, messages: Sequence[Row], out: Path) -> list[Outcome]:
    archive = train(out / "projects", pipeline, rows.train)
    outcomes = in_rasa("outcomes", archive, [text for text, _ in messages])
    pairs = zip(messages, outcomes, strict=True)
    return [Outcome(**fields | {"gold": gold}) for (_, gold), fields in pairs]
