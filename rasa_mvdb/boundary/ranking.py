"""Ranks intents by a vote of the network's logits and each view's discriminant."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from rasa_mvdb.boundary.act_reader import ActReader
from rasa_mvdb.boundary.points import Points, product
from rasa_mvdb.boundary.rivals import Rivals
from rasa_mvdb.intents import topics_by_intent
from rasa_mvdb.runtime.graphs import Outputs
from rasa_mvdb.storage import Arrays, flatten, part_of

# Where the weights stay if held-out examples say little: the logits', then each view's.
_USUAL_WEIGHTS = np.array([0.5, 0.03, 0.03, 0.03])
_LEAST_ON_TOPIC = 1e-3
_LEAST_AGREEMENT = 0.01


@dataclass(frozen=True)
class Ranker:
    names: list[str]
    discriminants: Sequence[np.ndarray]
    """Of the tuned view, the frozen one and, if the bot has one, the graph's."""
    weights: np.ndarray
    rivals: Rivals | None
    acts: ActReader | None = None

    def points(self, outputs: Outputs) -> Points:
        scores = np.einsum("vnk,v->nk", votes(outputs, self.discriminants), self.weights)
        if self.acts:
            scores += np.log(self.acts.agreement(self.acts.read(outputs)) + _LEAST_AGREEMENT)
        confidences = self._by_parent(softmax(scores, axis=1)).astype(np.float32)
        doubt = np.ones(len(scores))
        if outputs.logits.size:
            on_topic = 1 - softmax(outputs.logits, axis=1)[:, -2]
        else:
            on_topic = 1 - self.off_topic(outputs)
        if self.rivals:
            doubt = self.rivals.doubt(outputs.tuned, confidences.argmax(axis=1))
        doubt = doubt / on_topic.clip(_LEAST_ON_TOPIC)
        return Points(outputs.z, outputs.tuned, outputs.frozen, confidences, doubt)

    def off_topic(self, outputs: Outputs) -> np.ndarray:
        """How likely each message is to be like the off-topic examples, and not an intent's."""
        if outputs.logits.size:
            return softmax(outputs.logits[:, :-1], axis=1)[:, -1]
        return self.rivals.off_topic(outputs.tuned) if self.rivals else np.zeros(len(outputs.z))

    def arrays(self) -> Arrays:
        arrays = {str(place): rows for place, rows in enumerate(self.discriminants)}
        for name, part in (("rivals", self.rivals), ("acts", self.acts)):
            arrays |= flatten(name, vars(part)) if part else {}
        return arrays

    @classmethod
    def from_arrays(cls, names: list[str], weights: list[float], arrays: Arrays) -> "Ranker":
        discriminants = [arrays[key] for key in sorted(arrays) if key.isdecimal()]
        rivals, acts = part_of(arrays, "rivals"), part_of(arrays, "acts")
        parts = Rivals(**rivals) if rivals else None, ActReader(**acts) if acts else None
        return cls(names, discriminants, np.array(weights), *parts)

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
    """Voters by messages by intents."""
    views = zip((outputs.tuned, outputs.frozen, outputs.graph), discriminants, strict=False)
    linear = [product(vectors, rows[:, :-1].T) + rows[:, -1] for vectors, rows in views]
    return np.stack([outputs.logits[:, :-2] if outputs.logits.size else 0 * linear[0], *linear])


def fit_weights(held_out_votes: np.ndarray, intents: np.ndarray) -> np.ndarray:
    """Makes confidences match how often held-out predictions are right (Guo et al., 2017)."""

    usual = _USUAL_WEIGHTS[: len(held_out_votes)]

    def loss(log_factors: np.ndarray) -> float:
        scores = np.einsum("vnk,v->nk", held_out_votes, usual * np.exp(log_factors))
        right = softmax(scores, axis=1)[np.arange(len(intents)), intents]
        return -np.log(right + 1e-12).sum() + (log_factors**2).sum()

    start = np.zeros(len(usual))
    return usual * np.exp(minimize(loss, start, bounds=[(-6, 3)] * len(start)).x)
