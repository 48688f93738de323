"""A view of sentence vectors in which the kind of question counts, and its wording does not.

This is two-covariance discriminant analysis (Ioffe, 2006). A bot's few examples cannot say how
questions vary within a kind or between kinds, so background questions serve as the prior.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import cholesky, solve_triangular

from rasa_mvdb.boundary.points import centroids, product, unit
from rasa_mvdb.storage import Arrays, flatten, part_of

# How many of the bot's examples each kind of prior knowledge is worth.
_BACKGROUND_WEIGHT = 500
_LABEL_WEIGHT = 3
# New messages scatter more than the ones that the whitening was fitted to.
_UNSEEN_VARIANCE = 2
# The share of the variance between kinds that is granted to directions where none was seen.
_NEW_DIRECTIONS = 0.1
_TINY = 1e-6


@dataclass(frozen=True)
class Prior:
    """What is known besides the examples. Either part may have no rows."""

    background: np.ndarray
    kinds: np.ndarray
    """Of the background questions, numbered from 0."""
    labels: np.ndarray
    """Each intent's label, read as a message."""

    @cached_property
    def moments(self) -> tuple[np.ndarray, np.ndarray]:
        return _moments(self.background, self.kinds)


NO_PRIOR = Prior(np.empty(0), np.empty(0), np.empty(0))


@dataclass(frozen=True)
class Space:
    origin: np.ndarray
    whitening: np.ndarray
    centres: np.ndarray
    """Of the intents, after `project`."""

    @classmethod
    def fit(cls, vectors: np.ndarray, intents: np.ndarray, prior: Prior) -> "Space":
        means, within = _moments(vectors, intents)
        # From the typical question, an intent lies in a direction. From the middle of the
        # taught intents, which is the fallback, any question lies towards one of them.
        origin, others = means.mean(axis=0), means[:0]
        if len(prior.background):
            origin = prior.background.mean(axis=0)
            others, general = prior.moments
            own = len(vectors) / (len(vectors) + _BACKGROUND_WEIGHT)
            within = own * within + (1 - own) * general
        whitening = _whitening(within)
        centres, counts = (means - origin) @ whitening, np.bincount(intents)[:, None]
        if len(prior.labels):
            towards = unit((prior.labels - prior.labels.mean(axis=0)) @ whitening)
            spread = np.linalg.norm(centres - centres.mean(axis=0), axis=1).mean()
            centres += spread * towards * _LABEL_WEIGHT / (counts + _LABEL_WEIGHT)
        if len(others):
            centres = _denoised(centres, (others - origin) @ whitening, _UNSEEN_VARIANCE / counts)
        return cls(origin, whitening, centres.astype(np.float32))

    def project(self, vectors: np.ndarray) -> np.ndarray:
        return product(vectors - self.origin, self.whitening)

    def discriminant(self) -> np.ndarray:
        """Each intent's log-likelihood as a row of weights on the raw vector, then a bias."""
        weights = self.centres @ self.whitening.T
        bias = -weights @ self.origin - (self.centres**2).sum(axis=1) / 2
        return np.column_stack([weights, bias])


def spaces_to_arrays(spaces: Sequence[Space]) -> Arrays:
    parts = (flatten(f"space{number}", vars(space)) for number, space in enumerate(spaces))
    return {key: array for part in parts for key, array in part.items()}


def spaces_from_arrays(arrays: Arrays) -> tuple[Space, ...]:
    return tuple(Space(**part_of(arrays, f"space{number}")) for number in range(2))


def _moments(vectors: np.ndarray, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    means = centroids(vectors, groups)
    residuals = vectors - means[groups]
    return means, residuals.T @ residuals / len(residuals)


def _whitening(within: np.ndarray) -> np.ndarray:
    """Mutes the directions in which one kind's questions vary, such as the disease named.

    What is left of that variance averages 1 a dimension.
    """
    identity = np.eye(len(within), dtype=within.dtype)
    within = within + _TINY * identity
    factor = cholesky(within + within.diagonal().mean() * identity, lower=True)
    whitening = solve_triangular(factor, identity, lower=True).T
    left = ((within @ whitening) * whitening).sum() / len(within)
    return (whitening / np.sqrt(left)).astype(np.float32)


def _denoised(centres: np.ndarray, others: np.ndarray, noise: np.ndarray) -> np.ndarray:
    """Each centre's posterior mean, given the directions in which all the other kinds lie."""
    every = np.concatenate([centres, others])
    _, lengths, directions = np.linalg.svd(every, full_matrices=False)
    between = lengths**2 / len(every)
    precision = 1 / (between + _NEW_DIRECTIONS * between.sum() / centres.shape[1] + noise)
    coordinates = centres @ directions.T
    # Sherman and Morrison's formula takes each centre out of its own prior.
    leverage = (coordinates**2 * precision).sum(axis=1, keepdims=True) / len(every)
    return centres - noise * (coordinates * precision) @ directions / (1 - leverage)
