"""The nearest-neighbour boundary, which follows an intent of any shape.

distance = ∛(t · f² / P(on topic)), where t and f are the mean cosine distances to the intent's
nearest examples in the tuned and the whitened frozen space. As a product, it does not depend
on how tightly training happened to pack either space.
"""

from dataclasses import dataclass

import numpy as np

from rasa_mvdb.boundary.points import Points, centroids, unit
from rasa_mvdb.boundary.settings import BoundarySettings

_TINY = 1e-6
_LEAST_ON_TOPIC = 1e-3


@dataclass(frozen=True)
class Neighbours:
    tuned: np.ndarray
    frozen: np.ndarray
    starts: np.ndarray
    """Examples are sorted by intent, and intent j has the rows `starts[j]:starts[j + 1]`."""
    origin: np.ndarray
    whitening: np.ndarray
    count: np.ndarray

    @classmethod
    def fit(cls, points: Points, intents: np.ndarray, settings: BoundarySettings) -> "Neighbours":
        centres = centroids(points.frozen, intents)
        origin = centres.mean(axis=0)
        whitening = _whitening(points.frozen - centres[intents])
        order = np.argsort(intents, kind="stable")
        return cls(
            unit(points.tuned[order]),
            unit((points.frozen[order] - origin) @ whitening),
            np.searchsorted(intents[order], np.arange(len(centres) + 1)),
            origin,
            whitening,
            np.array([settings.neighbours]),
        )

    def distances(self, points: Points, intents: np.ndarray) -> np.ndarray:
        return np.array([self._distance(points, row, j) for row, j in enumerate(intents)])

    def _distance(self, points: Points, row: int, intent: int) -> float:
        # einsum, since BLAS would wake threads that then spin against the encoder's.
        whitened = np.einsum("i,ij->j", points.frozen[row] - self.origin, self.whitening)
        examples = slice(self.starts[intent], self.starts[intent + 1])
        tuned = self._to_nearest(self.tuned[examples], points.tuned[row])
        frozen = self._to_nearest(self.frozen[examples], whitened)
        return np.cbrt(tuned * frozen**2 / max(points.on_topic[row], _LEAST_ON_TOPIC))

    def _to_nearest(self, examples: np.ndarray, vector: np.ndarray) -> float:
        cosines = np.sort(np.einsum("ij,j->i", examples, unit(vector)))
        return max(1 - float(cosines[-self.count.item() :].mean()), _TINY)


def _whitening(residuals: np.ndarray) -> np.ndarray:
    """Mutes the directions in which an intent's own examples vary, such as the disease named."""
    variances, directions = np.linalg.eigh(residuals.T @ residuals / len(residuals))
    scales = np.sqrt(variances.clip(0) + variances.mean() + _TINY)
    return (directions / scales).astype(np.float32)
