"""Learns to tell acts apart in the vectors of the network that will serve."""

import numpy as np

from rasa_mvdb.acts import ACTS
from rasa_mvdb.boundary.act_reader import NO_ACTS, features
from rasa_mvdb.cache import digest, open_cache, source_digest
from rasa_mvdb.examples.catalogue import act_lessons
from rasa_mvdb.knowledge.base import KnowledgeBase, link
from rasa_mvdb.runtime.training_graphs import Graphs
from rasa_mvdb.storage import pack, unpack

_SPREAD = 0.15
"""Of each feature. The smaller, the more the penalty on the weights counts."""


def act_weights(graphs: Graphs, language: str, knowledge: KnowledgeBase | None) -> np.ndarray:
    if not (lessons := act_lessons(language)):
        return NO_ACTS
    rows = features(graphs.read([link(knowledge, text) for text, _ in lessons]))[:, :-1]
    acts = [ACTS.index(act) for _, act in lessons]

    def fit() -> bytes:
        from sklearn.linear_model import LogisticRegression

        mean, spread = rows.mean(axis=0), (rows.std(axis=0) + 1e-6) / _SPREAD
        model = LogisticRegression(max_iter=300, tol=1e-3)
        weights = (model.fit((rows - mean) / spread, acts).coef_ / spread).T
        return pack({"weights": np.vstack([weights, model.intercept_ - mean @ weights])})

    key = digest(source_digest("fitting/act_weights.py"), rows.tobytes(), acts)
    with open_cache() as cache:
        return unpack(cache.fetch(key, fit))["weights"]
