"""The messages that wait for a label, and which to ask about next."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rasa_mvdb.analysis.discovery import cluster
from rasa_mvdb.cache import digest

_ROUND = (True, True, False)
"""Whether each message of a round is drawn at random."""
_ALIKE, _MOST_ALIKE = 0.8, 4


@dataclass(frozen=True)
class Item:
    text: str
    """Masked."""
    answer: str | None
    """The intent that the model answers with, or None for a rejection."""
    likeliest: list[str]
    score: float
    """Distance / radius."""
    vector: np.ndarray
    times: int = 1
    before: str = ""
    urgent: bool = False


class Question(NamedTuple):
    items: list[Item]
    """The first, and those like it."""
    random: bool


class Pool:
    """Half of the messages are kept for the random sample, so that picking cannot skew it."""

    def __init__(self, items: Sequence[Item], seed: int = 0) -> None:
        shuffled = sorted(items, key=lambda item: -_lot(item, seed))
        half = (len(shuffled) + 1) // 2
        self._sample, rest = shuffled[:half], shuffled[half:]
        # The model is least sure at its boundary, so a label there tells it most.
        self._telling = sorted(rest, key=lambda item: abs(math.log(max(item.score, 1e-9))))
        vectors = [item.vector for item in self._telling]
        groups = cluster(np.stack(vectors)) if vectors else np.empty(0, int)
        self._group = {item.text: group for item, group in zip(self._telling, groups, strict=True)}

    def next(self, labelled: Collection[str], asked: int) -> Question | None:
        sample = next((item for item in self._sample if item.text not in labelled), None)
        telling = [item for item in self._telling if item.text not in labelled]
        if sample and (_ROUND[asked % len(_ROUND)] or not telling):
            return Question([sample], random=True)
        if not telling:
            return None
        first, *others = telling
        alike = [item for item in others if self._is_like(item, first)]
        return Question([first, *alike[:_MOST_ALIKE]], random=False)

    def _is_like(self, item: Item, first: Item) -> bool:
        same = self._group[item.text] == self._group[first.text]
        return bool(
            same
            and item.likeliest[0] == first.likeliest[0]
            and item.vector @ first.vector >= _ALIKE
        )


def _lot(item: Item, seed: int) -> float:
    """What is asked more often comes up sooner (Efraimidis and Spirakis, 2006)."""
    return (int(digest(seed, item.text)[:12], 16) / 16**12) ** (1 / item.times)
