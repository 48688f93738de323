"""Sets radii from the distances of valid messages that the network was not trained on."""

import math
from dataclasses import dataclass

import numpy as np

# With this many held-out messages, an intent's own estimate counts as much as the pooled one.
_FOR_A_MEDIAN = 3
_FOR_A_TAIL = 100


@dataclass(frozen=True)
class HeldOut:
    """Valid messages, each measured to the intent that it would be answered with."""

    distances: np.ndarray
    predicted: np.ndarray
    correct: np.ndarray
    tied: np.ndarray

    @classmethod
    def pool(cls, parts: list["HeldOut"]) -> "HeldOut":
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def scores(self, radii: np.ndarray) -> np.ndarray:
        return self.distances / radii[self.predicted]


def learn_radius(distances: np.ndarray, coverage: float) -> float:
    """The minimum of the boundary loss Σ τ·(d - Δ)₊ + (1 - τ)·(Δ - d)₊, with τ = `coverage`.

    MVDB's equation 4 is the case τ = 0.5, whose radius leaves half of an intent outside. The
    minimum is the τ-quantile, so no descent is needed. The rank counts one message more than
    there are, so that the coverage holds for the next message and not only for these.
    """
    rank = min(math.ceil(coverage * (len(distances) + 1)), len(distances))
    return float(np.sort(distances)[rank - 1])


def intent_radii(held_out: HeldOut, intents: int, coverage: float) -> np.ndarray:
    """Each intent's own radius where its data allows, and otherwise the pooled one, resized.

    A few messages give an intent's typical distance, but only many give its tail.
    """
    typical = np.median(held_out.distances)
    sizes, tails, counts = np.ones(intents), np.ones(intents), np.zeros(intents)
    for intent in np.unique(held_out.predicted[held_out.correct]):
        own = held_out.distances[held_out.correct & (held_out.predicted == intent)]
        sizes[intent] = (np.median(own) / typical) ** (len(own) / (len(own) + _FOR_A_MEDIAN))
        tails[intent], counts[intent] = learn_radius(own, coverage), len(own)
    pooled = sizes * learn_radius(held_out.scores(sizes), coverage)
    trust = counts / (counts + _FOR_A_TAIL)
    return tails**trust * pooled ** (1 - trust)


def scale_to_rate(radii: np.ndarray, held_out: HeldOut, coverage: float) -> np.ndarray:
    """Scales all radii so that the rate holds overall, ties and wrong intents included."""
    scores = held_out.scores(radii)
    return radii * learn_radius(np.where(held_out.tied, scores.max(), scores), coverage)


def shrinkage(distances: list[np.ndarray], trained: list[np.ndarray]) -> float:
    """How much nearer valid messages will lie to a network on all examples than to a fold's.

    The first network saw fewer examples than the folds that follow it. Distance is taken to
    fall as a power of the number of examples, at the rate seen between the two.
    """
    logs = np.full((2, len(trained[0])), np.nan)
    for number, (held_out, mask) in enumerate(zip(distances, trained, strict=True)):
        logs[min(number, 1), ~mask] = np.log(held_out)
    few, most = trained[0].mean(), np.mean(trained[1:])
    if most <= few:
        return 1.0
    # With very few examples the two are close, and the curve is not followed further than seen.
    reach = min(np.log(1 / most) / np.log(most / few), 1)
    return float(np.exp(min(np.nanmedian(logs[1] - logs[0]), 0) * reach))
