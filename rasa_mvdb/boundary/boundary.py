"""A calibrated boundary around each intent."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rasa_mvdb.boundary.calibration import HeldOut, intent_radii, scale_to_rate
from rasa_mvdb.boundary.neighbours import Neighbours
from rasa_mvdb.boundary.points import Points
from rasa_mvdb.boundary.run import Run
from rasa_mvdb.boundary.settings import BoundarySettings
from rasa_mvdb.boundary.sphere import Spheres
from rasa_mvdb.storage import Arrays

Shape = Neighbours | Spheres
_SHAPES: dict[str, type[Shape]] = {"neighbours": Neighbours, "sphere": Spheres}
_SHARES = np.linspace(0, 1, 101)


@dataclass(frozen=True)
class Boundary:
    shape: Shape
    radii: np.ndarray
    percentiles: np.ndarray
    """Of distance / radius among held-out valid messages."""

    @classmethod
    def fit(
        cls,
        runs: Sequence[Run],
        intents: np.ndarray,
        settings: BoundarySettings,
        real: tuple[Points, np.ndarray] | None = None,
        rates: Sequence[float] = (),
        stretch: float = 1.0,
        live: np.ndarray | None = None,
    ) -> "Boundary":
        """The last of `runs` serves, and has read `real`.

        Each run has a space of its own, so only distances are pooled across runs. With
        `rates`, each intent gets the radius that it would have if its rate were the whole bot's.
        `stretch` is how much farther real messages lie than the held-out ones. Like `real`,
        the examples marked `live` set the scale of all radii.
        """
        shapes: Sequence[Shape] = _SHAPES[settings.boundary].fit(runs, intents, settings)
        shape = shapes[-1]

        def held_out(among: np.ndarray | bool) -> list[HeldOut]:
            return [
                _measure(own, run.unseen[mask[run.held_out]], intents[mask], settings)
                for own, run in zip(shapes, runs, strict=True)
                if (mask := run.held_out & among).any()
            ]

        outside = [_measure(shape, *real, settings)] if real else []
        pooled = HeldOut.pool(held_out(True) + outside)
        genuine = outside + ([] if live is None else held_out(live))
        deciding = HeldOut.pool(genuine) if genuine else pooled
        counts = np.bincount(intents)
        rates = rates or [settings.rate_of()] * len(counts)
        at_rate = {
            rate: scale_to_rate(intent_radii(pooled, counts, 1 - rate), deciding, 1 - rate)
            for rate in set(rates)
        }
        radii = np.array([at_rate[rate][intent] for intent, rate in enumerate(rates)])
        return cls(shape, stretch * radii, np.quantile(deciding.scores(radii), _SHARES))

    def share_nearer(self, score: float) -> float:
        """The share of valid messages whose distance / radius is below `score`."""
        return float(np.interp(score, self.percentiles, _SHARES))

    def arrays(self) -> Arrays:
        return {"radii": self.radii, "percentiles": self.percentiles, **self.shape.arrays()}

    @classmethod
    def from_arrays(cls, kind: str, arrays: Arrays) -> "Boundary":
        return cls(_SHAPES[kind].from_arrays(arrays), arrays["radii"], arrays["percentiles"])


def _measure(shape: Shape, points: Points, gold: np.ndarray, settings: BoundarySettings) -> HeldOut:
    predicted = points.intents
    tied = points.margins < settings.tie_margin
    # A copy of a lone example lies at distance 0, and calibration works with ratios.
    distances = shape.distances(points, predicted).clip(1e-9)
    return HeldOut(distances, predicted, predicted == gold, tied)
