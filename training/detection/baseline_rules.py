"""How each baseline turns a network's outputs into a guess, and a score that rejects above 1."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import expit, softmax
from sklearn.neighbors import LocalOutlierFactor

from rasa_mvdb.boundary.calibration import learn_radius
from rasa_mvdb.boundary.points import centroids


@dataclass(frozen=True)
class Features:
    z: np.ndarray
    logits: np.ndarray


@dataclass(frozen=True)
class Taught:
    """The training rows."""

    intents: np.ndarray
    features: Features
    with_dropout: Features


Decision = tuple[np.ndarray, np.ndarray]
Rule = Callable[[Taught, Features], Decision]


def maximum_softmax(taught: Taught, new: Features) -> Decision:
    """Hendrycks and Gimpel, 2017, with the usual threshold of 0.5."""
    return new.logits.argmax(axis=1), 0.5 / softmax(new.logits.astype(float), axis=1).max(axis=1)


def local_outlier_factor(taught: Taught, new: Features) -> Decision:
    """Breunig et al., 2000, with DeepUnk's 20 neighbours and contamination of 0.05."""
    detector = LocalOutlierFactor(20, contamination=0.05, novelty=True).fit(taught.features.z)
    return new.logits.argmax(axis=1), detector.score_samples(new.z) / detector.offset_


def gaussian_thresholds(taught: Taught, new: Features) -> Decision:
    """DOC: three standard deviations below 1 for each intent, and never below 0.5."""
    own = expit(taught.features.logits[np.arange(len(taught.intents)), taught.intents])
    deviations = np.sqrt(np.bincount(taught.intents, (1 - own) ** 2) / np.bincount(taught.intents))
    guesses = new.logits.argmax(axis=1)
    thresholds = np.maximum(0.5, 1 - 3 * deviations)
    return guesses, thresholds[guesses] / expit(new.logits.astype(float).max(axis=1))


def adaptive_boundary(taught: Taught, new: Features) -> Decision:
    """ADB (Zhang et al., 2021). Its loss is least at the median distance, which its authors'
    code measures with dropout on."""
    centres = centroids(taught.features.z, taught.intents)
    own = np.linalg.norm(taught.with_dropout.z - centres[taught.intents], axis=1)
    radii = np.array([learn_radius(own[taught.intents == j], 0.5) for j in range(len(centres))])
    distances = cdist(new.z, centres)
    guesses = distances.argmin(axis=1)
    return guesses, distances.min(axis=1) / radii[guesses]
