"""One fit on some of a bot's examples, and what it makes of them all."""

from dataclasses import dataclass

import numpy as np

from rasa_mvdb.boundary.points import Points
from rasa_mvdb.boundary.space import Space
from rasa_mvdb.runtime.graphs import Outputs


@dataclass(frozen=True)
class Run:
    examples: Outputs
    unseen: Points
    """The held-out examples, as this fit ranks them."""
    spaces: tuple[Space, ...]
    """One for each of `examples.views`, fitted to the trained examples."""
    trained: np.ndarray
    held_out: np.ndarray
    """Not the opposite of `trained`: a dropped outlier is neither."""
