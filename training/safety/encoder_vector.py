"""What a bot's own encoder could add to the screen, where it has already read the message."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from rasa_mvdb.fitting.question_graphs import question_graphs
from rasa_mvdb.knowledge.base import LinkedText
from rasa_mvdb.model.settings import NetworkSettings
from rasa_mvdb.runtime.training_graphs import Graphs
from training.safety.sets import NONE, training_sets
from training.safety.variations import as_read

_WRITTEN_ROWS = 6000


def encoder_odds(data: Path) -> Callable[[Sequence[str]], np.ndarray]:
    """Logistic regression on the question model's vector, for each language."""
    sets, settings = training_sets(data), NetworkSettings.read({})
    written = random.Random(0).sample(sets["written"], _WRITTEN_ROWS)
    readers: dict[str, tuple[Graphs, Pipeline]] = {}
    for language in ("zh", "en"):
        rows = [m for m in written + sets["counselling"] if _language([m.text]) == language]
        graphs = question_graphs(settings, language)
        model = make_pipeline(StandardScaler(), LogisticRegression(alpha=100, max_iter=300))
        model.fit(_vectors(graphs, [as_read(m) for m in rows]), [m.label != NONE for m in rows])
        readers[language] = graphs, model

    def odds(texts: Sequence[str]) -> np.ndarray:
        graphs, model = readers[_language(texts)]
        return model.decision_function(_vectors(graphs, texts))

    return odds


def _language(texts: Sequence[str]) -> str:
    return "en" if sum(text.isascii() for text in texts) > len(texts) / 2 else "zh"


def _vectors(graphs: Graphs, texts: Sequence[str]) -> np.ndarray:
    return graphs.read([LinkedText.unlinked(text) for text in texts]).tuned
