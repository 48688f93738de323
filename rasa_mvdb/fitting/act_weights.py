"""Learns to tell acts apart in the vectors of the network that will serve."""

import numpy as np
import regex

from rasa_mvdb.acts import ACTS
from rasa_mvdb.boundary.act_reader import NO_ACTS, features
from rasa_mvdb.cache import digest, open_cache, source_digest
from rasa_mvdb.examples.catalogue import act_lessons
from rasa_mvdb.knowledge.base import KnowledgeBase, link
from rasa_mvdb.runtime.training_graphs import Graphs
from rasa_mvdb.storage import pack, unpack

_SPREAD = 0.15
"""Of each feature. The smaller, the more the penalty on the weights counts."""
_SHORT_WEIGHT = 4
"""Real replies are mostly a word or two, and the lessons mostly are not."""
_UNIT = regex.compile(r"\p{Han}|\w{1,3}")


def act_weights(graphs: Graphs, language: str, knowledge: KnowledgeBase | None) -> np.ndarray:
    if not (lessons := act_lessons(language)):
        return NO_ACTS
    rows = features(graphs.read([link(knowledge, text) for text, _ in lessons]))[:, :-1]
    acts = [ACTS.index(act) for _, act in lessons]
    shares = [_SHORT_WEIGHT if len(_UNIT.findall(text)) <= 3 else 1 for text, _ in lessons]

    def fit() -> bytes:
        from sklearn.linear_model import LogisticRegression

        mean, spread = rows.mean(axis=0), (rows.std(axis=0) + 1e-6) / _SPREAD
        model = LogisticRegression(max_iter=300, tol=1e-3)
        weights = (model.fit((rows - mean) / spread, acts, shares).coef_ / spread).T
        return pack({"weights": np.vstack([weights, model.intercept_ - mean @ weights])})

    key = digest(source_digest("fitting/act_weights.py"), rows.tobytes(), acts, shares)
    with open_cache() as cache:
        return unpack(cache.fetch(key, fit))["weights"]
