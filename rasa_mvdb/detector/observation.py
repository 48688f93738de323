"""What one network gives for the bot's examples, and the evidence that several make."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rasa_mvdb.boundary.run import Run
from rasa_mvdb.boundary.space import NO_PRIOR, Prior, Space
from rasa_mvdb.detector.evidence import Evidence
from rasa_mvdb.detector.ranking import Ranker, fit_weights, votes
from rasa_mvdb.model.runtime import Outputs


@dataclass(frozen=True)
class Observation:
    outputs: Outputs
    intents: np.ndarray
    trained: np.ndarray
    held_out: np.ndarray
    priors: Sequence[Prior] = (NO_PRIOR, NO_PRIOR)

    @cached_property
    def spaces(self) -> tuple[Space, ...]:
        views = zip((self.outputs.tuned, self.outputs.frozen), self.priors, strict=True)
        return tuple(
            Space.fit(vectors[self.trained], self.intents[self.trained], prior)
            for vectors, prior in views
        )

    @cached_property
    def discriminants(self) -> list[np.ndarray]:
        return [space.discriminant() for space in self.spaces]


def weigh(observations: Sequence[Observation], names: list[str]) -> tuple[Evidence, Ranker]:
    """`observations` follow `training_masks`. The ranker is that of the network that serves."""
    # In a cross-fit, the first network saw too little to speak for the one that serves.
    folds = observations[1:] or observations
    weights = fit_weights(
        np.concatenate([votes(f.outputs, f.discriminants)[:, f.held_out] for f in folds], axis=1),
        np.concatenate([fold.intents[fold.held_out] for fold in folds]),
    )
    rankers = [Ranker(names, seen.discriminants, weights) for seen in observations]
    runs = [
        Run(ranker.points(seen.outputs), seen.spaces, seen.trained, seen.held_out)
        for ranker, seen in zip(rankers, observations, strict=True)
    ]
    return Evidence(names, observations[0].intents, runs), rankers[-1]
