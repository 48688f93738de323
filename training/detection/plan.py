"""Which method runs on which task, in parts that can be run on their own."""

import json
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from pathlib import Path

from rasa_mvdb.cache import digest
from training.detection.methods import BASELINES, K_BERT, OUTLIERS, PARTS, PEERS, PRECISIONS, VIEWS
from training.detection.task import BANKING, IMCS, KUAKE, STACKOVERFLOW, Scores, Task

SHARES = ("0.25", "0.5", "0.75")
DRAWS = {KUAKE: 10, BANKING: 5, STACKOVERFLOW: 5}
ENGLISH = (BANKING, STACKOVERFLOW)
SHOTS = ((5,), (15,), (50,))
UNEVEN_SHOTS = (15, 130)
FLIPPED = (0.0, 0.05, 0.1)
CLOSED_SET = Task(IMCS, "0")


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


def protocol(dataset: str, share: str) -> list[Task]:
    return [Task(dataset, share, draw) for draw in range(DRAWS[dataset])]


def three_draws(dataset: str, flipped: float = 0.0, templates: bool = False) -> list[Task]:
    return [Task(dataset, "0.5", draw, (), flipped, templates) for draw in range(3)]


def small_bots(dataset: str, shots: tuple[int, ...]) -> list[Task]:
    return [Task(dataset, "0.5", draw, shots) for draw in range(10)]


def parts(split: str) -> dict[str, list[Job]]:
    def jobs(methods: Iterable[str], *groups: Iterable[Task], split: str = split) -> list[Job]:
        return [Job(m, task, split) for tasks in groups for task in tasks for m in methods]

    kuake = [task for share in SHARES for task in protocol(KUAKE, share)]
    english = [task for name in ENGLISH for share in SHARES for task in protocol(name, share)]
    english.sort(key=lambda task: task.draw)  # An unfinished run then covers every cell.
    return {
        "kuake": jobs(["ours"], kuake),
        "kuake-baselines": jobs(BASELINES, kuake),
        "kuake-small": jobs(["ours"], *(small_bots(KUAKE, n) for n in (*SHOTS, UNEVEN_SHOTS))),
        "templates": jobs(["ours", "+ labels"], three_draws(KUAKE, templates=True)),
        "ablations": jobs([*VIEWS, *PARTS], three_draws(KUAKE)),
        "compact": jobs(["ours", *PRECISIONS], three_draws(KUAKE)),
        "imcs": jobs(["ours, all layers", "ours", *K_BERT], [CLOSED_SET]),
        "english": jobs(["ours"], english),
        "english-small": jobs(["ours"], *(small_bots(BANKING, shots) for shots in SHOTS)),
        "english-bert": jobs(["ours", "ours, bert-base-uncased"], three_draws(STACKOVERFLOW)),
        "english-baselines": jobs(["ours", *BASELINES], *map(three_draws, ENGLISH)),
        # This measurement sets a default, so it never reads test rows.
        "outliers": [
            job
            for name in ENGLISH
            for flipped in FLIPPED
            for job in jobs(["ours", *OUTLIERS], three_draws(name, flipped), split="dev")
        ],
        "rasa": jobs(["ours, through Rasa", "DIET, our fallback", *PEERS], three_draws(KUAKE)),
    }
