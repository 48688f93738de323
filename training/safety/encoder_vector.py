"""What a bot's own encoder could add to the screen, where it has already read the message."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from rasa_mvdb.knowledge.base import LinkedText
from rasa_mvdb.model.encoder import Encoder
from rasa_mvdb.model.frozen import FrozenLayers
from rasa_mvdb.model.settings import NetworkSettings
from training.safety.sets import NONE, training_sets
from training.safety.variations import as_read

_WRITTEN_ROWS = 6000


def encoder_odds(data: Path) -> Callable[[Sequence[str]], np.ndarray]:
    """Logistic regression on the default encoder's frozen mean vector, for each language."""
    sets, settings = training_sets(data), NetworkSettings.read({})
    written = random.Random(0).sample(sets["written"], _WRITTEN_ROWS)
    readers: dict[str, tuple[FrozenLayers, Pipeline]] = {}
    for language in ("zh", "en"):
        rows = [m for m in written + sets["counselling"] if _language([m.text]) == language]
        frozen = FrozenLayers.of(Encoder(settings.encoder_name(language)), settings)
        model = make_pipeline(StandardScaler(), LogisticRegression(alpha=100, max_iter=300))
        model.fit(_vectors(frozen, [as_read(m) for m in rows]), [m.label != NONE for m in rows])
        readers[language] = frozen, model

    def odds(texts: Sequence[str]) -> np.ndarray:
        frozen, model = readers[_language(texts)]
        return model.decision_function(_vectors(frozen, texts))

    return odds


def _language(texts: Sequence[str]) -> str:
    return "en" if sum(text.isascii() for text in texts) > len(texts) / 2 else "zh"


def _vectors(frozen: FrozenLayers, texts: Sequence[str]) -> np.ndarray:
    encoded = frozen.encode([LinkedText.unlinked(text) for text in texts])
    return np.stack([message.frozen_mean for message in encoded])
