"""Rasa components that let a healthcare chatbot know when it does not know."""

from importlib import import_module
from typing import Any

from rasa_mvdb.errors import naming_missing_libraries

__version__ = "0.5.0"

_EXPORTS = {
    "Detector": "rasa_mvdb.detector.detector",
    "MvdbError": "rasa_mvdb.errors",
    # Archives store these module paths, so they are part of the stored format.
    "KGEntityFeaturizer": "rasa_mvdb.components.kg_featurizer",
    "IntentLabelAttentionFeaturizer": "rasa_mvdb.components.label_featurizer",
    "MSAKBertClassifier": "rasa_mvdb.components.classifier",
    "AdaptiveBoundaryFallback": "rasa_mvdb.components.fallback",
    "UnknownIntentPolicy": "rasa_mvdb.components.policy",
}
__all__ = list(_EXPORTS)


def __getattr__(name: str) -> Any:
    # Lazy, because importing Rasa takes seconds and the core does not need it.
    if name not in _EXPORTS:
        raise AttributeError(f"rasa_mvdb has no '{name}'; it has {', '.join(_EXPORTS)}")
    with naming_missing_libraries(name):
        return getattr(import_module(_EXPORTS[name]), name)
