"""Rasa components that let a healthcare chatbot know when it does not know."""

import sys
from importlib import import_module
from typing import Any

__version__ = "0.3.1"

if sys.version_info[:2] != (3, 10):  # uv installs a package whatever its upper limit says.
    raise ImportError("rasa_mvdb needs Python 3.10, as Rasa 3.6 does. Install it under that.")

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
    return getattr(import_module(_EXPORTS[name]), name)
