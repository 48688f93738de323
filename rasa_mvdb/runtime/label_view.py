"""Label attention on an encoder of its own, for pipelines without our classifier."""

from typing import NamedTuple

import numpy as np

from rasa_mvdb.knowledge.base import LinkedText
from rasa_mvdb.runtime.graphs import Encoded, run_trunk
from rasa_mvdb.runtime.sentence_tree import TreeBuilder
from rasa_mvdb.runtime.session import Session
from rasa_mvdb.storage import Bundle


class Viewed(NamedTuple):
    tokens: list[tuple[tuple[int, int], np.ndarray]]
    """Each token's span in the message, and its vector."""
    sentence: np.ndarray
    cut: bool


class LabelView:
    def __init__(self, bundle: Bundle, threads: int | None = None) -> None:
        self._trees = TreeBuilder(*bundle.values["trees"])
        self._encoder = Session(bundle.files["trunk.onnx"], threads)
        self._attention = Session(bundle.files["attention.onnx"], threads=1)

    def read(self, message: str) -> Viewed:
        text = LinkedText.unlinked(message)
        tree = self._trees.build(text)
        inputs = Encoded(tree, run_trunk(self._encoder, tree), text.vector).inputs()
        tokens = [
            (text.normal.original_span(start, end), vector)
            for (start, end), vector in zip(tree.spans, inputs["hidden"], strict=True)
            if start < end
        ]
        return Viewed(tokens, self._attention.run(inputs)["sentence"], tree.cut)
