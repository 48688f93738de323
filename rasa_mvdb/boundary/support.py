"""How far the examples that are like a message, in meaning and in spelling, back each intent.

This is kernel ridge regression of one class against the rest. Support is near 1 among a class's
own examples, and fades to 0 away from every example. "Off topic" follows the intents.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import solve
from scipy.sparse import csr_matrix

from rasa_mvdb.boundary import spelling
from rasa_mvdb.boundary.points import product, unit
from rasa_mvdb.storage import Arrays, flatten, part_of

MOST_EXAMPLES = 5000
"""Bounds a message's time. Past it, the largest classes give up examples first."""
_RIDGE = 0.2


@dataclass(frozen=True)
class Support:
    origins: np.ndarray
    directions: np.ndarray
    """Of the examples, with both views side by side."""
    spellings: csr_matrix
    weights: np.ndarray
    """Examples by classes."""

    @classmethod
    def fit(
        cls, views: np.ndarray, spellings: csr_matrix, classes: np.ndarray, intents: int
    ) -> "Support":
        """`views` are views by rows by columns."""
        rows = _evenly(classes, MOST_EXAMPLES)
        origins = views[:, rows].mean(axis=1, keepdims=True)
        directions = _directions(views[:, rows], origins).astype(np.float16).astype(np.float32)
        targets = np.eye(intents + 1, dtype=np.float32)[classes[rows]]
        blank = cls(origins, directions, spelling.shared(spellings[rows]), targets)
        likeness = blank._likeness(directions, blank.spellings)
        np.fill_diagonal(likeness, 1 + _RIDGE)
        weights = solve(likeness, targets, overwrite_a=True, assume_a="pos")
        return cls(origins, directions, blank.spellings, weights)

    def read(self, views: np.ndarray, spellings: csr_matrix) -> np.ndarray:
        """Messages by classes."""
        return product(self._likeness(_directions(views, self.origins), spellings), self.weights)

    def arrays(self) -> Arrays:
        arrays = {"origins": self.origins, "weights": self.weights}
        arrays["directions"] = self.directions.astype(np.float16)
        return arrays | flatten("spellings", spelling.to_arrays(self.spellings))

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Support":
        spellings = spelling.from_arrays(part_of(arrays, "spellings"))
        directions = arrays["directions"].astype(np.float32)
        return cls(arrays["origins"], directions, spellings, arrays["weights"])

    @cached_property
    def _by_bucket(self) -> csr_matrix:
        return self.spellings.T.tocsr()

    def _likeness(self, directions: np.ndarray, spellings: csr_matrix) -> np.ndarray:
        # Each view adds its cosine, so a message's likeness in meaning to itself is 1.
        meaning = np.exp(product(directions, self.directions.T) - 2)
        return (meaning + (spellings @ self._by_bucket).toarray()) / 2


def _directions(views: np.ndarray, origins: np.ndarray) -> np.ndarray:
    return np.hstack([*unit(views - origins)])


def _evenly(classes: np.ndarray, most: int) -> np.ndarray:
    places = np.empty(len(classes), int)
    shuffle = np.random.default_rng(0).permutation
    for own in (classes == one for one in np.unique(classes)):
        places[own] = shuffle(own.sum())
    return np.sort(np.argsort(places, kind="stable")[:most])
