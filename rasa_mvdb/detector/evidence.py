"""What training leaves for the boundary: every example as each network saw it."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rasa_mvdb.boundary.boundary import Run
from rasa_mvdb.boundary.points import Points
from rasa_mvdb.storage import Bundle, pack, unpack

BUNDLE = "evidence"


@dataclass(frozen=True)
class Evidence:
    names: list[str]
    intents: np.ndarray
    """Each example's place in `names`."""
    runs: list[Run]

    def save(self, folder: Path) -> None:
        arrays = {"intents": self.intents, "frozen": self.runs[0].points.frozen.astype(np.float16)}
        arrays["trained"] = np.stack([run.trained for run in self.runs])
        for name in ("tuned", "confidences", "on_topic"):
            arrays[name] = np.stack([getattr(run.points, name) for run in self.runs])
        Bundle({"names": self.names}, {"safetensors": pack(arrays)}).save(folder, BUNDLE)

    @classmethod
    def load(cls, folder: Path) -> "Evidence":
        bundle = Bundle.load(folder, BUNDLE)
        arrays = unpack(bundle.files["safetensors"])
        frozen = arrays["frozen"].astype(np.float32)
        columns = (arrays[name] for name in ("tuned", "confidences", "on_topic", "trained"))
        runs = [
            Run(Points(tuned, frozen, confidences, on_topic), trained)
            for tuned, confidences, on_topic, trained in zip(*columns, strict=True)
        ]
        return cls(bundle.values["names"], arrays["intents"], runs)
