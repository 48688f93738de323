"""Messages as the boundary sees them."""

from collections.abc import Iterable
from dataclasses import dataclass, fields

import numpy as np


@dataclass(frozen=True)
class Points:
    """One row a message."""

    z: np.ndarray
    """What spheres are drawn around: the last hidden layer, or `tuned` if there is none."""
    tuned: np.ndarray
    """The question model's sentence vector."""
    frozen: np.ndarray
    """The pretrained layers' vector, which still knows everything else."""
    confidences: np.ndarray
    """The probability of each intent, given that the message has one of them."""
    doubt: np.ndarray
    """What else speaks against the likeliest intent, as a factor on the distance."""

    def __getitem__(self, rows: np.ndarray) -> "Points":
        return Points(*(getattr(self, field.name)[rows] for field in fields(self)))

    @classmethod
    def joined(cls, parts: Iterable["Points"]) -> "Points":
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    @property
    def views(self) -> tuple[np.ndarray, np.ndarray]:
        return self.tuned, self.frozen

    @property
    def intents(self) -> np.ndarray:
        return self.confidences.argmax(axis=1)

    @property
    def margins(self) -> np.ndarray:
        """How far the best intent's confidence leads the second's."""
        ranked = np.sort(self.confidences, axis=1)
        return ranked[:, -1] - ranked[:, :-1].max(axis=1, initial=0)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def product(vectors: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    if len(vectors) > 1:
        return vectors @ matrix
    # For one message, BLAS would wake threads that then spin against the encoder's.
    return np.einsum("ni,ij->nj", vectors, matrix)


def centroids(vectors: np.ndarray, intents: np.ndarray) -> np.ndarray:
    """MVDB's equation 1, for intents numbered from 0."""
    return np.stack([vectors[intents == j].mean(axis=0) for j in range(intents.max() + 1)])
