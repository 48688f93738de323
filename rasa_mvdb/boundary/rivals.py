"""The kinds of message that an intent is not for, as evidence against it."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import softmax

from rasa_mvdb.boundary.points import centroids, product, unit

_SHARPNESS = 12
# The catalogue says nothing about a bot whose intents are no nearer to its kinds than the first
# cosine, and counts in full from the second.
_FAMILIAR_COSINES = (0.68, 0.76)


@dataclass(frozen=True)
class Rivals:
    """A message votes for the catalogue's kinds."""

    origin: np.ndarray
    directions: np.ndarray
    """Of the intents, then of the kinds, then, in format 4, of the off-topic examples."""
    profiles: np.ndarray
    """How each intent's own examples vote."""
    kinds: np.ndarray
    """How many there are."""
    familiarity: np.ndarray
    """From 0 to 1: how far the catalogue covers what the bot is about."""

    @classmethod
    def fit(cls, vectors: np.ndarray, intents: np.ndarray, kinds: np.ndarray) -> "Rivals":
        """`kinds` are their mean vectors."""
        own, origin = centroids(vectors, intents), kinds.mean(axis=0)
        directions = unit(np.concatenate([own, kinds]) - origin)
        cosines = directions[: len(own)] @ directions[len(own) :].T
        familiarity = np.interp(cosines.max(axis=1).mean(), _FAMILIAR_COSINES, (0, 1))
        blank = cls(origin, directions, own, np.array([len(kinds)]), np.array([familiarity]))
        return replace(blank, profiles=unit(centroids(blank._root_votes(vectors), intents)))

    def doubt(self, vectors: np.ndarray, intents: np.ndarray) -> np.ndarray:
        """How unlike its intent's examples each message votes, by Hellinger's distance."""
        overlap = (self._root_votes(vectors) * self.profiles[intents]).sum(axis=1)
        return (1 - overlap).clip(1e-3) ** self.familiarity

    def off_topic(self, vectors: np.ndarray) -> np.ndarray:
        """The share of the vote that off-topic examples take from the intents."""
        scores, intents = self._scores(vectors), len(self.profiles)
        votes = softmax(np.delete(scores, np.s_[intents : intents + self.kinds[0]], 1), axis=1)
        return votes[:, intents:].sum(axis=1)

    def _root_votes(self, vectors: np.ndarray) -> np.ndarray:
        return np.sqrt(softmax(self._scores(vectors)[:, len(self.profiles) :], axis=1))

    def _scores(self, vectors: np.ndarray) -> np.ndarray:
        return _SHARPNESS * product(unit(vectors - self.origin), self.directions.T)
