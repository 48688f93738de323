"""What training leaves for the boundary: every example as each network saw it."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rasa_mvdb.boundary.points import Points
from rasa_mvdb.boundary.run import Run
from rasa_mvdb.boundary.space import spaces_from_arrays, spaces_to_arrays
from rasa_mvdb.storage import Arrays, Bundle, flatten, pack, part_of, unpack

BUNDLE = "evidence"


@dataclass(frozen=True)
class Evidence:
    names: list[str]
    intents: np.ndarray
    """Each example's place in `names`."""
    runs: list[Run]

    def save(self, folder: Path) -> None:
        arrays = {"intents": self.intents, "frozen": self.runs[0].points.frozen.astype(np.float16)}
        for number, run in enumerate(self.runs):
            arrays |= flatten(f"run{number}", _arrays(run))
        values = {"names": self.names, "runs": len(self.runs)}
        Bundle(values, {"safetensors": pack(arrays)}).save(folder, BUNDLE)

    @classmethod
    def load(cls, folder: Path) -> "Evidence":
        bundle = Bundle.load(folder, BUNDLE)
        arrays = unpack(bundle.files["safetensors"])
        frozen = arrays["frozen"].astype(np.float32)
        runs = [_run(part_of(arrays, f"run{n}"), frozen) for n in range(bundle.values["runs"])]
        return cls(bundle.values["names"], arrays["intents"], runs)


def _arrays(run: Run) -> Arrays:
    """Half precision for the wide vectors, since Rasa packs all of this into the archive."""
    return {
        "trained": run.trained,
        "held_out": run.held_out,
        "z": run.points.z.astype(np.float16),
        "tuned": run.points.tuned.astype(np.float16),
        "confidences": run.points.confidences,
        "on_topic": run.points.on_topic,
        **spaces_to_arrays(run.spaces),
    }


def _run(arrays: Arrays, frozen: np.ndarray) -> Run:
    z, tuned = (arrays[name].astype(np.float32) for name in ("z", "tuned"))
    return Run(
        Points(z, tuned, frozen, arrays["confidences"], arrays["on_topic"]),
        spaces_from_arrays(arrays),
        arrays["trained"],
        arrays["held_out"],
    )
