"""Learns to tell acts apart in the vectors of the network that will serve."""

import numpy as np
from scipy.sparse import hstack

from rasa_mvdb.acts import ACTS
from rasa_mvdb.boundary.act_reader import NO_ACTS, features, folded
from rasa_mvdb.boundary.spelling import spellings
from rasa_mvdb.cache import digest, open_cache, source_digest
from rasa_mvdb.examples.catalogue import act_lessons, is_short
from rasa_mvdb.fitting.question_graphs import SHIPPED
from rasa_mvdb.knowledge.base import KnowledgeBase, link
from rasa_mvdb.model.encoder_files import encoder_digest
from rasa_mvdb.model.settings import NetworkSettings
from rasa_mvdb.runtime.training_graphs import Graphs
from rasa_mvdb.storage import Bundle, pack, stored_digest, unpack

_SHAPING = {"compact", "trainable_layers", "multi_scale_attention", "max_fact_tokens"}
_VECTOR_SCALE, _SPELLING_SCALE = 0.1, 3
"""The smaller a feature, the more the penalty on its weights counts."""
_SHORT_WEIGHT = 4
"""Real replies are mostly a word or two, and the lessons mostly are not."""


def act_weights(
    graphs: Graphs, settings: NetworkSettings, language: str, knowledge: KnowledgeBase | None
) -> np.ndarray:
    if not act_lessons(language):
        return NO_ACTS
    shipped = Bundle.load(SHIPPED, f"{language}-acts")
    if shipped.values["basis"] == basis(settings, language):
        return unpack(shipped.files["safetensors"])["weights"]
    return learn_acts(graphs, language, knowledge)


def basis(settings: NetworkSettings, language: str) -> str:
    """What the weights depend on. Those of the defaults ship, since reading the lessons is slow."""
    return digest(
        encoder_digest(settings.encoder_name(language)),
        stored_digest(SHIPPED, language),
        act_lessons(language),
        settings.model_dump(include=_SHAPING),
    )


def learn_acts(graphs: Graphs, language: str, knowledge: KnowledgeBase | None) -> np.ndarray:
    lessons = act_lessons(language)
    texts = [link(knowledge, text) for text, _ in lessons]
    rows = features(graphs.read(texts))[:, :-1]
    acts = [ACTS.index(act) for _, act in lessons]
    shares = [_SHORT_WEIGHT if is_short(text) else 1 for text, _ in lessons]

    def fit() -> bytes:
        from sklearn.linear_model import LogisticRegression

        mean, spread = rows.mean(axis=0), (rows.std(axis=0) + 1e-6) / _VECTOR_SCALE
        spelt = folded(spellings([text.normal.text for text in texts])) * _SPELLING_SCALE
        model = LogisticRegression(max_iter=300, tol=1e-3)
        model.fit(hstack([(rows - mean) / spread, spelt], "csr"), acts, shares)
        of_vectors, of_spellings = np.split(model.coef_.T, [len(mean)])
        weights = of_vectors / spread[:, None]
        bias = model.intercept_ - mean @ weights
        return pack({"weights": np.vstack([weights, bias, of_spellings * _SPELLING_SCALE])})

    key = digest(source_digest("fitting/act_weights.py"), rows.tobytes(), lessons)
    with open_cache() as cache:
        return unpack(cache.fetch(key, fit))["weights"]
