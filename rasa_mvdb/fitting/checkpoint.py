"""What `rasa train --finetune` starts from: the head's weights, and what it has seen."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rasa_mvdb.storage import FORMAT_VERSION, Bundle, is_stored

BUNDLE = "checkpoint"


@dataclass(frozen=True)
class Checkpoint:
    weights: bytes
    basis: str
    """A hash of the encoder and the intents, which the weights fit."""
    epochs: int
    """Of a training from the start, whatever `--epoch-fraction` says later."""
    trained: list[str]
    held_out: list[str]
    """Both are `TrainingSet.keys`."""

    def keeping_its_split(
        self, usual: np.ndarray, keys: np.ndarray, intents: np.ndarray
    ) -> np.ndarray:
        """Holds out what was held out before, and the `usual` share of the new examples."""
        held_out = np.isin(keys, self.held_out) | (usual & ~np.isin(keys, self.trained))
        enough = 2 * held_out.sum() >= usual.sum() and set(intents[~held_out]) == set(intents)
        return held_out if enough else usual

    def has_seen(self, keys: np.ndarray) -> bool:
        """If so, these examples cannot calibrate a network that starts from here."""
        return bool(np.isin(keys, self.trained).any())

    def save(self, folder: Path) -> None:
        values = {name: value for name, value in vars(self).items() if name != "weights"}
        Bundle(values, {"safetensors": self.weights}).save(folder, BUNDLE)

    @classmethod
    def load(cls, folder: Path) -> "Checkpoint | None":
        """None where training must start from the question model, as for another format's head."""
        bundle = Bundle.load(folder, BUNDLE) if is_stored(folder, BUNDLE) else None
        if not bundle or bundle.format < FORMAT_VERSION:
            return None
        return cls(bundle.files["safetensors"], **bundle.values)
