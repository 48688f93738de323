"""How much farther real wording lies from an intent than its own examples suggest."""

import numpy as np

from rasa_mvdb.boundary.evidence import Evidence
from rasa_mvdb.boundary.points import centroids, unit

# Each view's power, and how loose an intent must at least be, as a share of the catalogue's kinds.
_IN_CLOSED_FORM = (0.6, 0.4), 0.88
# Training on the bot tightens its intents, above all in the tuned view, and not the kinds.
_AFTER_TRAINING = (0, 1), 0.78
_MOST_IF_UNFAMILIAR = 1.25
"""For a bot that the catalogue measures poorly, such as a shop's."""


def stretch(evidence: Evidence) -> float:
    """The factor on every radius: it grows as the bot's examples are tidier than people are.

    The catalogue has tidy and natural wordings of each kind, so it shows how far apart they lie.
    """
    around, rivals = evidence.around, evidence.ranker.rivals
    if evidence.large or not rivals:  # So many wordings are real ones.
        return 1.0
    natural = []
    for space, vectors in zip(evidence.runs[-1].spaces, around.background, strict=True):
        placed, tidy = space.project(vectors), around.tidy
        centres = centroids(placed[tidy], around.kinds[tidy])
        natural.append(_distances(placed[~tidy], centres[around.kinds[~tidy]]))
    own = [
        [
            _distances(space.project(vectors), space.centres[evidence.intents[run.held_out]])
            for space, vectors in zip(run.spaces, run.unseen.views, strict=True)
        ]
        for run in evidence.runs
        if run.held_out.any()
    ]
    powers, share = _AFTER_TRAINING if evidence.outputs.logits.size else _IN_CLOSED_FORM
    usual, found = (
        np.median((np.transpose(d) ** powers).prod(1)) for d in (natural, np.hstack(own))
    )
    # Squared, since a message that lies farther also gets less support.
    measured, familiarity = max(share * usual / found, 1) ** 2, rivals.familiarity[0]
    return float(measured**familiarity * min(measured, _MOST_IF_UNFAMILIAR) ** (1 - familiarity))


def _distances(vectors: np.ndarray, centres: np.ndarray) -> np.ndarray:
    return (1 - (unit(vectors) * unit(centres)).sum(axis=1)).clip(1e-6)
