"""Ranks intents by a vote of the network's logits, each view's discriminant and the examples."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import softmax

from rasa_mvdb.boundary.act_reader import ActReader
from rasa_mvdb.boundary.points import Points, product
from rasa_mvdb.boundary.rivals import Rivals
from rasa_mvdb.boundary.support import Support
from rasa_mvdb.intents import topics_by_intent
from rasa_mvdb.runtime.graphs import Outputs
from rasa_mvdb.storage import Arrays, flatten, part_of

# Where the weights stay if held-out examples say little.
_LOGITS_WEIGHT, _VIEW_WEIGHT, _SUPPORT_WEIGHT = 0.5, 0.03, 8
_LEAST_ON_TOPIC = 1e-3
_LEAST_AGREEMENT = 0.01
_LEAST_SHORTFALL = 0.15
DOUBT_POWER = 0.25
"""With which doubt counts in a distance."""


class Ranked(NamedTuple):
    points: Points
    off_topic: np.ndarray
    """How likely each message is to be like the off-topic examples, and not an intent's."""
    acts: np.ndarray | None


@dataclass(frozen=True)
class Ranker:
    names: list[str]
    discriminants: Sequence[np.ndarray]
    """Of the tuned view, the frozen one and, if the bot has one, the graph's."""
    weights: np.ndarray
    """Of the logits, the discriminants and the support."""
    rivals: Rivals | None
    acts: ActReader | None = None
    support: Support | None = None

    def read(self, outputs: Outputs, spellings: csr_matrix) -> Ranked:
        support = self.support.read(outputs.views, spellings) if self.support else None
        scores = np.einsum("vnk,v->nk", votes(outputs, self.discriminants, support), self.weights)
        acts = None
        if self.acts:
            acts = self.acts.read(outputs, spellings)
            scores += np.log(self.acts.agreement(acts) + _LEAST_AGREEMENT)
        confidences = self._by_parent(softmax(scores, axis=1)).astype(np.float32)
        best = confidences.argmax(axis=1)
        doubt = self.rivals.doubt(outputs.tuned, best) if self.rivals else np.ones(len(best))
        off_topic = np.zeros(len(best))
        if outputs.logits.size:
            off_topic = softmax(outputs.logits[:, :-1], axis=1)[:, -1]
            doubt = doubt / (1 - softmax(outputs.logits, axis=1)[:, -2]).clip(_LEAST_ON_TOPIC)
        elif support is not None:
            off_topic = softmax(_SUPPORT_WEIGHT * support, axis=1)[:, -1]
        elif self.rivals:
            off_topic = self.rivals.off_topic(outputs.tuned)
            doubt = doubt / (1 - off_topic).clip(_LEAST_ON_TOPIC)
        if support is not None:
            doubt = doubt * _shortfall(support, best) ** (1 / DOUBT_POWER)
        points = Points(outputs.z, outputs.tuned, outputs.frozen, confidences, doubt)
        return Ranked(points, off_topic, acts)

    def arrays(self) -> Arrays:
        arrays = {str(place): rows for place, rows in enumerate(self.discriminants)}
        for name, part in (("rivals", self.rivals), ("acts", self.acts)):
            arrays |= flatten(name, vars(part)) if part else {}
        return arrays | (flatten("support", self.support.arrays()) if self.support else {})

    @classmethod
    def from_arrays(cls, names: list[str], weights: list[float], arrays: Arrays) -> "Ranker":
        discriminants = [arrays[key] for key in sorted(arrays) if key.isdecimal()]
        rivals, acts = part_of(arrays, "rivals"), part_of(arrays, "acts")
        parts = Rivals(**rivals) if rivals else None, ActReader(**acts) if acts else None
        stored = part_of(arrays, "support")
        support = Support.from_arrays(stored) if stored else None
        return cls(names, discriminants, np.array(weights), *parts, support)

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


def votes(
    outputs: Outputs, discriminants: Sequence[np.ndarray], support: np.ndarray | None
) -> np.ndarray:
    """Voters by messages by intents."""
    views = zip((outputs.tuned, outputs.frozen, outputs.graph), discriminants, strict=False)
    linear = [product(vectors, rows[:, :-1].T) + rows[:, -1] for vectors, rows in views]
    logits = outputs.logits[:, :-2] if outputs.logits.size else 0 * linear[0]
    return np.stack([logits, *linear, *([] if support is None else [support[:, :-1]])])


def _shortfall(support: np.ndarray, intents: np.ndarray) -> np.ndarray:
    """A factor on the distance: what the intent's support lacks, and what off topic has."""
    lacking = (1 - support[np.arange(len(intents)), intents]).clip(0)
    return (lacking + _LEAST_SHORTFALL) * np.exp(support[:, -1].clip(0, 1))


def fit_weights(held_out_votes: np.ndarray, intents: np.ndarray, views: int) -> np.ndarray:
    """Makes confidences match how often held-out predictions are right (Guo et al., 2017)."""
    usual = np.array([_LOGITS_WEIGHT, *[_VIEW_WEIGHT] * views, _SUPPORT_WEIGHT])
    usual = usual[: len(held_out_votes)]

    def loss(log_factors: np.ndarray) -> float:
        scores = np.einsum("vnk,v->nk", held_out_votes, usual * np.exp(log_factors))
        right = softmax(scores, axis=1)[np.arange(len(intents)), intents]
        return -np.log(right + 1e-12).sum() + (log_factors**2).sum()

    start = np.zeros(len(usual))
    return usual * np.exp(minimize(loss, start, bounds=[(-6, 3)] * len(start)).x)
