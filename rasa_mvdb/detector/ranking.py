"""Ranks intents by a vote of the network's logits and each space's discriminant."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from rasa_mvdb.boundary.points import Points, product
from rasa_mvdb.intents import topics_by_intent
from rasa_mvdb.model.runtime import Outputs

# Where the weights stay if held-out examples say little: the network's, then each space's.
_USUAL_WEIGHTS = np.array([0.5, 0.03, 0.03])


@dataclass(frozen=True)
class Ranker:
    names: list[str]
    discriminants: Sequence[np.ndarray]
    weights: np.ndarray

    def points(self, outputs: Outputs) -> Points:
        scores = np.einsum("vnk,v->nk", votes(outputs, self.discriminants), self.weights)
        confidences = self._by_parent(softmax(scores, axis=1)).astype(np.float32)
        on_topic = 1 - softmax(outputs.logits, axis=1)[:, -2]
        return Points(outputs.z, outputs.tuned, outputs.frozen, confidences, on_topic)

    def ranking(self, point: Points) -> list[tuple[str, float]]:
        """Of one message, best first, by the names that Rasa gives intents."""
        confidences = point.confidences[0].tolist()
        best = {name: max(confidences[t] for t in topics) for name, topics in self._topics.items()}
        return sorted(best.items(), key=lambda pair: -pair[1])

    @cached_property
    def _topics(self) -> dict[str, list[int]]:
        return topics_by_intent(self.names)

    def _by_parent(self, confidences: np.ndarray) -> np.ndarray:
        """A retrieval intent's likeliest topic takes the confidence of all its topics."""
        for columns in (np.array(topics) for topics in self._topics.values() if topics[1:]):
            topics = confidences[:, columns]
            is_best = columns == columns[topics.argmax(axis=1), None]
            confidences[:, columns] = is_best * topics.sum(axis=1, keepdims=True)
        return confidences


def votes(outputs: Outputs, discriminants: Sequence[np.ndarray]) -> np.ndarray:
    """Voters by messages by intents. The logits' last two classes are no intents."""
    linear = [
        product(vectors, rows[:, :-1].T) + rows[:, -1]
        for vectors, rows in zip((outputs.tuned, outputs.frozen), discriminants, strict=False)
    ]
    return np.stack([outputs.logits[:, :-2], *linear])


def fit_weights(held_out_votes: np.ndarray, intents: np.ndarray) -> np.ndarray:
    """Makes confidences match how often held-out predictions are right (Guo et al., 2017)."""

    def loss(log_factors: np.ndarray) -> float:
        scores = np.einsum("vnk,v->nk", held_out_votes, _USUAL_WEIGHTS * np.exp(log_factors))
        right = softmax(scores, axis=1)[np.arange(len(intents)), intents]
        return -np.log(right + 1e-12).sum() + (log_factors**2).sum()

    start = np.zeros(len(_USUAL_WEIGHTS))
    return _USUAL_WEIGHTS * np.exp(minimize(loss, start, bounds=[(-6, 3)] * len(start)).x)
