"""What int8 costs: the very heads that ours trains, served and calibrated in float."""

import shutil
from pathlib import Path
from typing import Any
from unittest.mock import patch

from rasa_mvdb.model import encoder, training
from rasa_mvdb.model.encoder_files import encoder_digest
from training.detection.ours import Ours
from training.detection.task import Rows, Scores

_TRAINING = "rasa_mvdb.detector.fitting.train_head"


class InFloat:
    """Training anew would change the score by more than int8 does."""

    def run(self, rows: Rows, out: Path) -> dict[str, Scores]:
        heads = []

        def record(head: Any, *arguments: Any) -> None:
            training.train_head(head, *arguments)
            heads.append(training.weights_of(head))

        Ours(patches={_TRAINING: record}).run(rows, out)
        with (
            patch(_TRAINING, lambda head, *_: training.set_weights(head, heads.pop(0))),
            patch("rasa_mvdb.model.export._quantise", shutil.copy),
            # Another key, so that the cache keeps the float trunk apart.
            patch.object(encoder, "encoder_digest", lambda name: [encoder_digest(name), "float"]),
        ):
            return Ours().run(rows, out)
