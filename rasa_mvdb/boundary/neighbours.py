"""The default boundary, which follows an intent of any shape.

The distance is a weighted geometric mean of four cosine distances: to the intent's nearest
examples and to its centre, in the tuned and in the frozen space. As a product, it does not depend
on how tightly training packed either space. It grows with the ranker's doubt.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.stats import rankdata

from rasa_mvdb.boundary.points import Points, unit
from rasa_mvdb.boundary.ranking import DOUBT_POWER
from rasa_mvdb.boundary.run import Run
from rasa_mvdb.boundary.settings import BoundarySettings
from rasa_mvdb.boundary.space import Space, spaces_from_arrays, spaces_to_arrays
from rasa_mvdb.runtime.graphs import Outputs
from rasa_mvdb.storage import Arrays

# Powers of `Neighbours.factors`.
_FOR_COMPACT_INTENTS = np.array([0.04, 0.42, 0.12, 0.42, DOUBT_POWER])
_FOR_SPRAWLING_INTENTS = np.array([0.3, 0, 0.7, 0, DOUBT_POWER])
# Intents are compact when centres confuse them at most this much more often than nearest
# examples do, and sprawling from the second figure.
_CONFUSION_RATIOS = (1.3, 1.9)
MOST_EXAMPLES = 1000
"""Kept for one intent, which bounds a message's search."""
_LEAST_DISTANCE = 1e-6


@dataclass(frozen=True)
class Neighbours:
    spaces: tuple[Space, ...]
    """The tuned space, then the frozen one."""
    examples: tuple[np.ndarray, ...]
    """In each space, sorted by intent: intent j has the rows `starts[j]:starts[j + 1]`."""
    starts: np.ndarray
    rank_weights: np.ndarray
    """How much the nearest example counts, the second nearest, and so on."""
    powers: np.ndarray

    @classmethod
    def fit(
        cls, runs: Sequence[Run], intents: np.ndarray, settings: BoundarySettings
    ) -> Sequence["Neighbours"]:
        """One shape for each run. They share their powers, so that distances can be pooled."""
        shapes = [cls._around(run, intents, settings.neighbours) for run in runs]
        sprawl = np.interp(_confusion_ratio(shapes, runs, intents), _CONFUSION_RATIOS, (0, 1))
        powers = sprawl * _FOR_SPRAWLING_INTENTS + (1 - sprawl) * _FOR_COMPACT_INTENTS
        return [replace(shape, powers=powers) for shape in shapes]

    @classmethod
    def _around(cls, run: Run, intents: np.ndarray, count: int) -> "Neighbours":
        members = [np.flatnonzero(run.trained & (intents == j)) for j in range(intents.max() + 1)]
        shuffle = np.random.default_rng(0).permutation
        rows = np.concatenate([shuffle(own)[:MOST_EXAMPLES] for own in members])
        directions = _directions(run.spaces, run.examples.rows(rows))
        return cls(
            run.spaces,
            tuple(view.astype(np.float16).astype(np.float32) for view in directions),  # As stored.
            np.searchsorted(intents[rows], np.arange(intents.max() + 2)),
            1 / np.arange(1, min(count, len(rows)) + 1) ** 2,
            _FOR_COMPACT_INTENTS,
        )

    def distances(self, points: Points, intents: np.ndarray) -> np.ndarray:
        return (self.factors(points, intents) ** self.powers).prod(axis=1)

    def coordinates(self, points: Points) -> np.ndarray:
        """Unit vectors whose distances weigh the two spaces as the boundary does."""
        weights = np.sqrt(self.powers[:4].reshape(2, 2).sum(axis=1), dtype=np.float32)
        views = zip(weights, _directions(self.spaces, points), strict=True)
        return unit(np.hstack([weight * directions for weight, directions in views]))

    def factors(self, points: Points, intents: np.ndarray) -> np.ndarray:
        """Columns: tuned examples, tuned centre, frozen examples, frozen centre, doubt."""
        cosines = []
        views = zip(self.spaces, self.examples, _directions(self.spaces, points), strict=True)
        for space, examples, directions in views:
            pairs = zip(directions, intents, strict=True)
            cosines.append(np.array([self._nearest(examples, *pair) for pair in pairs]))
            cosines.append((directions * unit(space.centres[intents])).sum(axis=1))
        distances = (1 - np.column_stack(cosines)).clip(_LEAST_DISTANCE)
        return np.column_stack([distances, points.doubt])

    def _nearest(self, examples: np.ndarray, direction: np.ndarray, intent: int) -> float:
        own = examples[self.starts[intent] : self.starts[intent + 1]]
        cosines = np.sort(np.einsum("ij,j->i", own, direction))[::-1][: len(self.rank_weights)]
        return float(np.average(cosines, weights=self.rank_weights[: len(cosines)]))

    def arrays(self) -> Arrays:
        arrays = {"starts": self.starts, "rank_weights": self.rank_weights, "powers": self.powers}
        examples = {f"examples{n}": rows.astype(np.float16) for n, rows in enumerate(self.examples)}
        return arrays | examples | spaces_to_arrays(self.spaces)

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Neighbours":
        return cls(
            spaces_from_arrays(arrays),
            tuple(arrays[f"examples{number}"].astype(np.float32) for number in range(2)),
            arrays["starts"],
            arrays["rank_weights"],
            arrays["powers"],
        )


def _directions(spaces: Sequence[Space], points: Points | Outputs) -> tuple[np.ndarray, ...]:
    views = zip(spaces, points.views, strict=True)
    return tuple(unit(space.project(vectors)) for space, vectors in views)


def _confusion_ratio(shapes: list[Neighbours], runs: Sequence[Run], intents: np.ndarray) -> float:
    """How much more often centres than nearest examples put a rival intent before the right one.

    Only the frozen space can tell, since training has pulled the tuned one's intents apart.
    """
    own, rival = [], []
    for shape, run in zip(shapes, runs, strict=True):
        if run.held_out.any():
            points, gold = run.unseen, intents[run.held_out]
            is_gold = np.arange(intents.max() + 1) == gold[:, None]
            own.append(shape.factors(points, gold))
            rival.append(shape.factors(points, np.where(is_gold, -1, points.confidences).argmax(1)))
    count = sum(map(len, own))
    ranks = rankdata(np.concatenate(own + rival)[:, 2:4], axis=0)
    # 1 - AUROC, by Mann and Whitney's rank sum.
    by_examples, by_centres = (ranks[:count].mean(axis=0) - (count + 1) / 2) / count
    return (by_centres + 1 / count) / (by_examples + 1 / count)
