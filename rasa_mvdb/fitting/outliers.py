"""K-means outlier removal: an intent's examples that lie farthest from their cluster's centre."""

import logging
from collections import Counter
from collections.abc import Collection

import numpy as np
from sklearn.cluster import KMeans

from rasa_mvdb.boundary.points import unit
from rasa_mvdb.fitting.training_set import TrainingSet
from rasa_mvdb.intents import parent_intent

logger = logging.getLogger(__name__)

SMALLEST_INTENT = 20
_EXAMPLES_A_CLUSTER = 50
_MOST_CLUSTERS = 4


def find_outliers(
    rows: TrainingSet, vectors: np.ndarray, share: float, spared: Collection[str], seed: int
) -> np.ndarray:
    """Marks `share` of each intent's examples, unless the intent is small or `spared`."""
    outliers = np.zeros(len(rows.examples), bool)
    for intent, name in enumerate(rows.names):
        own = np.flatnonzero(rows.intents == intent)
        count = int(share * len(own))
        if count and len(own) >= SMALLEST_INTENT and parent_intent(name) not in spared:
            clusters = int(np.clip(len(own) // _EXAMPLES_A_CLUSTER, 1, _MOST_CLUSTERS))
            means = KMeans(clusters, n_init=3, random_state=seed)
            to_centres = means.fit_transform(unit(vectors[own]))
            outliers[own[np.argsort(to_centres.min(axis=1))[-count:]]] = True
    return outliers


def report_dropped(rows: TrainingSet, dropped: np.ndarray) -> None:
    names = [rows.names[intent] for intent in rows.intents[dropped]]
    if names:
        counts = ", ".join(f"{count} of {name}" for name, count in Counter(names).items())
        logger.info("Outliers left out of training: %s. --debug lists them.", counts)
    # Examples may be patients' words, which stay out of the usual log.
    for name, row in zip(names, np.flatnonzero(dropped), strict=True):
        logger.debug("Outlier of %s: %s", name, rows.texts[row])
