"""MVDB's spheres (section 3.3): the distance is ‖z - c‖ to the intent's centroid."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rasa_mvdb.boundary.points import Points, centroids, unit
from rasa_mvdb.boundary.run import Run
from rasa_mvdb.boundary.settings import BoundarySettings
from rasa_mvdb.storage import Arrays


@dataclass(frozen=True)
class Spheres:
    centres: np.ndarray

    @classmethod
    def fit(
        cls, runs: Sequence[Run], intents: np.ndarray, settings: BoundarySettings
    ) -> Sequence["Spheres"]:
        return [cls(centroids(run.examples.z[run.trained], intents[run.trained])) for run in runs]

    def distances(self, points: Points, intents: np.ndarray) -> np.ndarray:
        return np.linalg.norm(points.z - self.centres[intents], axis=1)

    def coordinates(self, points: Points) -> np.ndarray:
        return unit(points.z)

    def arrays(self) -> Arrays:
        return {"centres": self.centres}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Spheres":
        return cls(arrays["centres"])
