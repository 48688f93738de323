"""Tells what a message does, and which intents never do that."""

from dataclasses import dataclass

import numpy as np
import regex
from scipy.special import softmax

from rasa_mvdb.acts import ACTS, CONTENT, NO, REQUEST, YES
from rasa_mvdb.boundary.points import centroids, product, unit
from rasa_mvdb.runtime.graphs import Outputs

# An act is foreign to an intent up to the first share of its examples, and at home from the second.
_SHARES = (0.05, 0.2)
LIKELY, SURE = 0.5, 0.8
_NEGATIVE = regex.compile(
    r"[不没别否非未无唔错误]|n['’]?t\b|\b(?:no|never|nothing|neither|hardly|wrong|(?:in|un|dis|mis)\w{4})"
)


@dataclass(frozen=True)
class ActReader:
    weights: np.ndarray
    """Of a softmax over `features`."""
    at_home: np.ndarray
    """Intents by acts, from 0 to 1."""

    @classmethod
    def fit(cls, weights: np.ndarray, examples: Outputs, intents: np.ndarray) -> "ActReader":
        shares = centroids(softmax(features(examples) @ weights, axis=1), intents)
        shares[:, : len(CONTENT)] = shares[:, : len(CONTENT)].sum(axis=1, keepdims=True)
        return cls(weights, np.interp(shares, _SHARES, (0, 1)))

    def read(self, outputs: Outputs) -> np.ndarray:
        """Messages by acts."""
        return softmax(product(features(outputs), self.weights), axis=1)

    def agreement(self, acts: np.ndarray) -> np.ndarray:
        """Messages by intents: the chance that the message does what the intent's examples do."""
        return product(acts, self.at_home.T)

    def least_agreement(self, intent: int, text: str) -> float:
        """A yes may confirm something, and nearly every no that passes for one has a negative."""
        home = dict(zip(ACTS, self.at_home[intent], strict=True))
        if home[REQUEST] < 1 and home[YES] == 1 and _NEGATIVE.search(text):
            return 0.98
        return SURE if home[REQUEST] < 1 and home[NO] == 1 else LIKELY


def features(outputs: Outputs) -> np.ndarray:
    return np.hstack([unit(outputs.tuned), unit(outputs.frozen), np.ones_like(outputs.z[:, :1])])


NO_ACTS = np.empty((0, len(ACTS)), np.float32)
