"""Tells what a message does, and which intents never do that."""

from dataclasses import dataclass

import numpy as np
import regex
from scipy.sparse import csr_matrix
from scipy.special import softmax

from rasa_mvdb.acts import ACTS, CONTENT, COURTESY, DECLINE, KEEP, NO, STOP, THING, YES
from rasa_mvdb.boundary.points import centroids, product, unit
from rasa_mvdb.runtime.graphs import Outputs

# An act is foreign to an intent up to the first share of its examples, and at home from the second.
_SHARES = (0.05, 0.2)
# Greetings and farewells often read as a yes, and must not take the bot's own.
_SHARES_OF_AN_ANSWER = (0.25, 0.45)
_BUCKETS = 2**14
_ANSWERS = [ACTS.index(YES), ACTS.index(NO)]
_POSSIBLE, LIKELY, SURE = 0.03, 0.5, 0.8
_NEGATIVE = regex.compile(
    r"[不没别否非未无唔错误]|n['’]?t\b|"
    r"\b(?:no(?:t|pe|ne|body|where|o*)\b|never|nothing|neither|hardly|wrong|(?:in|un|dis|mis)\w{4})"
)


@dataclass(frozen=True)
class ActReader:
    weights: np.ndarray
    """Of a softmax over `features`, then, since format 5, over `folded` spellings."""
    at_home: np.ndarray
    """Intents by acts, from 0 to 1."""

    @classmethod
    def fit(
        cls, weights: np.ndarray, examples: Outputs, spellings: csr_matrix, intents: np.ndarray
    ) -> "ActReader":
        shares = centroids(cls(weights, NO_ACTS).read(examples, spellings), intents)
        shares[:, : len(CONTENT)] = shares[:, : len(CONTENT)].sum(axis=1, keepdims=True)
        at_home = np.interp(shares, _SHARES, (0, 1))
        at_home[:, _ANSWERS] = np.interp(shares[:, _ANSWERS], _SHARES_OF_AN_ANSWER, (0, 1))
        at_home[shares[:, _ANSWERS].max(axis=1) > LIKELY, : len(CONTENT)] = 0
        # A greeting may ask something, and would otherwise swallow any stray word.
        at_home[shares[:, ACTS.index(COURTESY)] > LIKELY, 1 : len(CONTENT)] = 0
        return cls(weights, at_home)

    def read(self, outputs: Outputs, spellings: csr_matrix) -> np.ndarray:
        """Messages by acts."""
        vectors = features(outputs)
        of_vectors, of_spellings = np.split(self.weights, [vectors.shape[1]])
        spelt = folded(spellings) @ of_spellings if len(of_spellings) else 0
        return softmax(product(vectors, of_vectors) + spelt, axis=1)

    def agreement(self, acts: np.ndarray) -> np.ndarray:
        """Messages by intents: the chance that the message does what the intent's examples do."""
        return product(acts, self.at_home.T)

    def least_agreement(self, intent: int, text: str, act: str) -> float:
        home = dict(zip(ACTS, self.at_home[intent], strict=True))
        negative = _NEGATIVE.search(text)
        if home[THING] == 1:
            # Unfamiliar subjects are misread, so only a sign of denial needs a clear reading.
            return LIKELY if negative or act in (STOP, DECLINE, KEEP) else _POSSIBLE
        if home[YES] == 1 and negative:
            return sure_from(YES, text)
        return SURE if home[NO] == 1 else LIKELY


def sure_from(act: str | None, text: str) -> float:
    """A yes may confirm something, and nearly every no that passes for one has a negative."""
    return 0.98 if act == YES and _NEGATIVE.search(text) else SURE


def features(outputs: Outputs) -> np.ndarray:
    return np.hstack([unit(outputs.tuned), unit(outputs.frozen), np.ones_like(outputs.z[:, :1])])


def folded(spellings: csr_matrix) -> csr_matrix:
    """Into fewer buckets, which keeps the weights small."""
    parts = spellings.data, spellings.indices % _BUCKETS, spellings.indptr
    return csr_matrix(parts, (spellings.shape[0], _BUCKETS), copy=True)


NO_ACTS = np.empty((0, len(ACTS)), np.float32)
