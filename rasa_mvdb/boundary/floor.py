"""How much farther real wording lies from an intent than its own examples suggest."""

import numpy as np

from rasa_mvdb.boundary.evidence import Evidence
from rasa_mvdb.boundary.points import centroids, unit
from rasa_mvdb.examples.splits import LARGE_SET

# Each view's power, and how loose an intent must at least be, as a share of the catalogue's kinds.
_IN_CLOSED_FORM = (0.6, 0.4), 0.88
# Training on the bot tightens its intents, above all in the tuned view, and not the kinds.
_AFTER_TRAINING = (0, 1), 0.78


def stretch(evidence: Evidence) -> float:
    """The factor on every radius: 1 unless the bot's examples are tidier than people are.

    The catalogue has tidy and natural wordings of each kind, so it shows how far apart they lie.
    """
    around, rivals = evidence.around, evidence.ranker.rivals
    # So many wordings are real ones. A small bot is fitted many times, and a large one once.
    is_large = len(evidence.runs) == 1 and len(evidence.intents) >= LARGE_SET
    if is_large or not (rivals and len(around.kinds)):
        return 1.0
    natural = []
    for space, vectors in zip(evidence.runs[-1].spaces, around.background, strict=True):
        placed, tidy = space.project(vectors), around.tidy
        centres = centroids(placed[tidy], around.kinds[tidy])
        natural.append(_distances(placed[~tidy], centres[around.kinds[~tidy]]))
    own = [
        [
            _distances(space.project(vectors), space.centres[evidence.intents[run.held_out]])
            for space, vectors in zip(run.spaces, run.points[run.held_out].views, strict=True)
        ]
        for run in evidence.runs
        if run.held_out.any()
    ]
    powers, share = _AFTER_TRAINING if evidence.outputs.logits.size else _IN_CLOSED_FORM
    usual, found = (
        np.median((np.transpose(d) ** powers).prod(1)) for d in (natural, np.hstack(own))
    )
    ratio = share * usual / found
    return float(max(ratio, 1) ** rivals.familiarity[0])


def _distances(vectors: np.ndarray, centres: np.ndarray) -> np.ndarray:
    return (1 - (unit(vectors) * unit(centres)).sum(axis=1)).clip(1e-6)
