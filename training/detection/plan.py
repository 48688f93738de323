"""Which method runs on which task, in parts that can be run on their own."""

import json
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from pathlib import Path

from rasa_mvdb.cache import digest
from training.detection.methods import BASELINES, PARTS, PEERS, THROUGH_RASA, VIEWS
from training.detection.task import (
    BANKING,
    COMPARED,
    KUAKE,
    REAL_BOTS,
    SOFMATTRESS,
    STACKOVERFLOW,
    Scores,
    Task,
)

ENGLISH = (BANKING, STACKOVERFLOW)
SHOTS = (5, 15, 50)


@dataclass(frozen=True)
class Job:
    method: str
    task: Task
    split: str

    def path(self, out: Path) -> Path:
        return out / "scores" / f"{digest(astuple(self))[:16]}.json"

    def stored(self, out: Path) -> dict[str, Scores] | None:
        path = self.path(out)
        return json.loads(path.read_bytes())["variants"] if path.exists() else None


def draws(dataset: str, count: int, shots: int | None = None) -> list[Task]:
    return [Task(dataset, "0.5", draw, shots) for draw in range(count)]


REAL = [Task(dataset) for dataset in REAL_BOTS]
SMALL_BOTS = {(KUAKE, shots): draws(KUAKE, 10, shots) for shots in SHOTS} | {
    (dataset, 15): draws(dataset, 3, 15) for dataset in ENGLISH
}
LARGE_BOTS = {dataset: draws(dataset, 3) for dataset in (KUAKE, *ENGLISH)}
COMPACTED = [COMPARED[0], Task(SOFMATTRESS)]


def parts(split: str) -> dict[str, list[Job]]:
    def jobs(methods: Iterable[str], *groups: Iterable[Task]) -> list[Job]:
        return [Job(m, task, split) for tasks in groups for task in tasks for m in methods]

    return {
        "real": jobs(["ours"], REAL),
        "small": jobs(["ours"], *SMALL_BOTS.values()),
        "large": jobs(["ours"], *LARGE_BOTS.values()),
        "unrelated": jobs(["ours, unrelated catalogue"], COMPARED, LARGE_BOTS[KUAKE]),
        "ablations": jobs(["ours", *VIEWS, *PARTS], COMPARED, REAL[:1]),
        "baselines": jobs(BASELINES, LARGE_BOTS[KUAKE]),
        "compact": jobs(["ours", "compact"], COMPACTED),
        "peers": jobs(["ours", *PEERS, *THROUGH_RASA], COMPARED),
    }
