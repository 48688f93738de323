"""Sets radii from the distances of valid messages that the network was not trained on."""

from dataclasses import dataclass

import numpy as np

# With this many held-out messages, an intent's own estimate counts as much as the pooled one.
_HALF_TRUSTED_AT = 100
_SLOPE_RIDGE = 0.1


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
    minimum is the τ-quantile, so no descent is needed.
    """
    return float(np.quantile(distances, coverage, method="hazen"))


def intent_radii(held_out: HeldOut, examples: np.ndarray, coverage: float) -> np.ndarray:
    """Each intent's own radius where its data allows, and otherwise the pooled one, resized.

    `examples` counts each intent's. Own radii are trusted slowly: a loosely worded intent would
    get a wide one, and let in the unknown questions of all the others.
    """
    sizes = _scarcity_allowance(held_out, examples)
    scores, tails, counts = held_out.scores(sizes), np.ones(len(sizes)), np.zeros(len(sizes))
    for intent in np.unique(held_out.predicted[held_out.correct]):
        own = held_out.correct & (held_out.predicted == intent)
        counts[intent], tails[intent] = own.sum(), learn_radius(held_out.distances[own], coverage)
        sizes[intent] *= (np.median(scores[own]) / np.median(scores)) ** _trust(counts[intent])
    pooled = sizes * learn_radius(held_out.scores(sizes), coverage)
    return tails ** _trust(counts) * pooled ** (1 - _trust(counts))


def _trust(count: np.ndarray) -> np.ndarray:
    return count / (count + _HALF_TRUSTED_AT)


def _scarcity_allowance(held_out: HeldOut, examples: np.ndarray) -> np.ndarray:
    """Valid messages lie farther from an intent with few examples. This measures by how much."""
    scarcity = examples**-0.5 - np.mean(examples[held_out.predicted] ** -0.5)
    seen = scarcity[held_out.predicted]
    slope = seen @ np.log(held_out.distances) / (seen @ seen + _SLOPE_RIDGE)
    # The line is not followed past the intents that were measured.
    return np.exp(max(slope, 0) * scarcity.clip(seen.min(), seen.max()))


def scale_to_rate(radii: np.ndarray, held_out: HeldOut, coverage: float) -> np.ndarray:
    """Scales all radii so that the rate holds overall, ties and wrong intents included."""
    scores = held_out.scores(radii)
    return radii * learn_radius(np.where(held_out.tied, scores.max(), scores), coverage)
