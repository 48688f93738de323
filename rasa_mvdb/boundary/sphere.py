"""MVDB's spheres (section 3.3): the distance is ‖z - c‖ to the intent's centroid."""

from dataclasses import dataclass

import numpy as np

from rasa_mvdb.boundary.points import Points, centroids
from rasa_mvdb.boundary.settings import BoundarySettings


@dataclass(frozen=True)
class Spheres:
    centres: np.ndarray

    @classmethod
    def fit(cls, points: Points, intents: np.ndarray, settings: BoundarySettings) -> "Spheres":
        return cls(centroids(points.tuned, intents))

    def distances(self, points: Points, intents: np.ndarray) -> np.ndarray:
        return np.linalg.norm(points.tuned - self.centres[intents], axis=1)
