"""What `rasa train --finetune` starts from: the head's weights, and what it has seen."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rasa_mvdb.errors import MvdbError
from rasa_mvdb.storage import Bundle, is_stored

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
        self, masks: list[np.ndarray], keys: np.ndarray, intents: np.ndarray
    ) -> list[np.ndarray]:
        """A large set holds out what it held out before, and its share of the new examples."""
        mask = ~np.isin(keys, self.held_out) & (np.isin(keys, self.trained) | masks[-1])
        enough = 2 * (~mask).sum() >= (~masks[-1]).sum() and set(intents[mask]) == set(intents)
        return [mask] if len(masks) == 1 and enough else masks

    def has_seen(self, keys: np.ndarray) -> bool:
        """If so, these examples cannot calibrate a network that starts from here."""
        return bool(np.isin(keys, self.trained).any())

    def save(self, folder: Path) -> None:
        values = {name: value for name, value in vars(self).items() if name != "weights"}
        Bundle(values, {"safetensors": self.weights}).save(folder, BUNDLE)

    @classmethod
    def load(cls, folder: Path) -> "Checkpoint":
        if not is_stored(folder, BUNDLE):
            raise MvdbError(
                "a model from before rasa_mvdb 0.3 keeps no weights to go on from. "
                "Train once without --finetune."
            )
        bundle = Bundle.load(folder, BUNDLE)
        return cls(bundle.files["safetensors"], **bundle.values)
